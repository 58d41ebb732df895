#!/bin/sh
# Writes a throwaway CA and a localhost certificate into the fixtures folder beside this script.
set -eu
cd "$(dirname "$0")"
mkdir -p fixtures && cd fixtures
new="openssl req -x509 -nodes -days 3650 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
$new -subj '/CN=tinynode test CA' -keyout ca-key.pem -out test-ca.pem 2>/dev/null
$new -subj '/CN=localhost' -CA test-ca.pem -CAkey ca-key.pem -keyout test-server-key.pem -out test-server.pem \
  -addext 'basicConstraints=CA:FALSE' -addext 'extendedKeyUsage=serverAuth,clientAuth' \
  -addext 'subjectAltName=DNS:localhost,IP:127.0.0.1' 2>/dev/null
