'use strict';

const { unsupported } = require('../../internal/errors.js');
const { defineLazy } = require('../../internal/lazy.js');

defineLazy(exports, 'dot', () => require('../../internal/test_runner/reporters/dot.js').dot);
defineLazy(exports, 'spec', () => require('../../internal/test_runner/reporters/spec.js').spec);
defineLazy(exports, 'tap', () => require('../../internal/test_runner/reporters/tap.js').tap);

exports.junit = () => {
  throw unsupported('the junit reporter');
};

exports.lcov = () => {
  throw unsupported('the lcov reporter');
};
