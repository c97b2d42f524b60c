// The example records that the page carries.

/** The path and the text of each example, which the bundler puts in. */
declare const EXAMPLES: [string, string][];

/** The text of each example, by its path below `examples/`. */
export const EXAMPLE_FILES = new Map(EXAMPLES);
