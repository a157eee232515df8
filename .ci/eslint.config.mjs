import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
    js.configs.recommended,
    { rules: { curly: ["error", "multi-line"], eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
    { files: ["lib/npm/*.cjs", "packaging/**", "tests/**", ".ci/**"], languageOptions: { globals: globals.node } },
    { files: ["lib/web/*.mjs"], languageOptions: { globals: globals.node } },
    { files: ["lib/web/test/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
    { files: ["lib/npm/*.mjs", "samples/**"], languageOptions: { globals: globals.browser } },
    ...typescript.config({
        files: ["packaging/vscode/src/**/*.ts", "lib/web/src/**/*.{ts,tsx}"],
        extends: [typescript.configs.strictTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            curly: ["error", "all"],
            "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
            "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
        },
    }),
];
