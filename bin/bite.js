#!/usr/bin/env node
// CommonJS, since starting Node's loader of ES modules would be a tenth of each start.
require('../dist/load.cjs').load('main');
