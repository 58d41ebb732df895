const { header, javascriptStack, sharedObjects } = process.report.getReport(new Error('why'));
console.log(header.processId === process.pid, header.trigger, javascriptStack.message, Array.isArray(sharedObjects));
console.log(process.domain, process.report.reportOnSignal, require('node:constants').RSA_PKCS1_OAEP_PADDING);
