const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [
    configs.recommended,
    { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
    { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
];
