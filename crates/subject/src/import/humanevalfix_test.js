// The checks call console.assert, which would only print.
const { readFileSync } = require("fs");
console.assert = require("assert").ok;
eval(["solution.js", "checks.js"].map((name) => readFileSync(name, "utf8")).join("\n"));
