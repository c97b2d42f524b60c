// The TextMate grammar of `.kifr` files, which colours a record before the language server has answered,
// and wherever there is no server. `test/grammar.test.js` holds it to kifu's own highlighter.

/** @typedef {Record<string, unknown>} Rule */

/** The scope of each kind of token, under the name that the language server gives that kind. */
export const SCOPES = {
  keyword: "keyword.control.kifr",
  comment: "comment.line.number-sign.kifr",
  string: "string.quoted.kifr",
  number: "constant.numeric.kifr",
  enumMember: "variable.other.enummember.kifr",
  property: "support.type.property-name.kifr",
  function: "entity.name.function.kifr",
  variable: "variable.other.readwrite.kifr",
  operator: "keyword.operator.kifr",
};

/** @typedef {keyof typeof SCOPES} Kind */

const r = String.raw;

/**
 * The captures that give the groups of a pattern these `kinds`, in order.
 * @param {Kind[]} kinds
 * @returns {Rule}
 */
function captures(kinds) {
  return Object.fromEntries(kinds.map((kind, index) => [index + 1, { name: SCOPES[kind] }]));
}

/**
 * The rule that the groups of `pattern` are tokens of these `kinds`. Letter case never matters.
 * @param {string} pattern
 * @param {...Kind} kinds
 * @returns {Rule}
 */
function tokens(pattern, ...kinds) {
  return { match: `(?i)${pattern}`, captures: captures(kinds) };
}

/**
 * The rule that `patterns` hold from `begin`, whose groups are tokens of these `kinds`, up to `end`.
 * @param {string} begin
 * @param {Kind[]} kinds
 * @param {string} end
 * @param {Rule[]} patterns
 * @returns {Rule}
 */
function region(begin, kinds, end, patterns) {
  return { begin: `(?i)${begin}`, beginCaptures: captures(kinds), end: `(?i)${end}`, patterns };
}

// A word ends only where ASCII does, so that Japanese may follow it with no space.
const START = "(?<![a-z0-9_])";
const END = "(?![a-z0-9_])";
const NAME = "[a-z_][a-z0-9_]*";
const WORD = "[a-z][a-z0-9_-]*";
const DIGIT = "[0-9０-９]";
const STONE = "[●⚫黒○⚪白◯〇]";
const END_OF_STATEMENT = "(?=[;}#；＃]|$)";

/**
 * The rule that each of these `words`, which are parted by `|`, is a keyword.
 * @param {string} words
 * @returns {Rule}
 */
function keywords(words) {
  return tokens(`${START}(${words})(?![a-z_])`, "keyword");
}

const comment = tokens("([#＃].*)", "comment");
const text = tokens(r`("(?:\\.|[^"])*"?|“[^”]*”?|「[^」]*」?|＂[^＂]*＂?)`, "string");
const size = tokens(r`(${DIGIT}+\s*[x×ｘ]\s*${DIGIT}+)`, "number");
const number = tokens(`(${DIGIT}+)`, "number");
const integer = tokens(r`(?<=[(,（、])\s*(-${DIGIT}+)`, "number");
const moveNumber = tokens(r`((?:[☆★]\s*)?${DIGIT}+(?:[.。．]|\s*手目[:：]?))`, "number");
const colour = tokens(`(${STONE}|${START}(?:black|white|b|w)${END})`, "enumMember");
const cell = tokens(`${START}([a-zａ-ｚ]${DIGIT}+)${END}`, "enumMember");
const name = tokens(`(${NAME})`, "variable");
const word = tokens(`(${WORD})`, "enumMember");

/** The lines of a diagram: its letters, and rows between bars. */
const diagram = [
  tokens(r`^\s+([a-z](?:\s+[a-z])+)\s*$`, "comment"),
  region(r`^\s*([0-9]+)?\s*\|`, ["number"], r`\||$`, [
    tokens("([0-9₀-₉]+)", "number"),
    tokens(`(${STONE}|[bwq<>^v↗↘↙↖])`, "enumMember"),
  ]),
];

/**
 * The rules of claims and questions, in a game whose `moves` and names have these rules.
 * @param {Rule[]} moves
 * @returns {Rule[]}
 */
function claims(moves) {
  const list = region(r`\[`, [], r`\]|$`, moves);
  const verdict = tokens(`${START}(in|by)${END}`, "keyword");
  const comparison = tokens("([=!<>]=|[<>])", "operator");
  const japanese = tokens("(引き分け|クリア|不可能|はい|いいえ)", "enumMember");
  const values = [list, text, size, number, colour, verdict, comparison, word, japanese];
  const verb = `${START}(expect|show|ask|goal)`;
  const place = r`(?:([a-z][0-9]+)${END}|(${NAME}))?`;
  return [
    region(r`${START}((?:expect|goal)\s+illegal)${END}`, ["keyword"], END_OF_STATEMENT, moves),
    tokens(r`${START}(goal\s+(?:win(?:\s+in)?|draw|by-hand))(?![a-z-])`, "keyword"),
    region(
      r`${verb}\s+(at)${END}\s*${place}`,
      ["keyword", "property", "enumMember", "variable"],
      END_OF_STATEMENT,
      [integer, ...values],
    ),
    region(r`${verb}\s+(${WORD})`, ["keyword", "property"], END_OF_STATEMENT, values),
  ];
}

/**
 * The rule of a record of one game, which has any of these `names`.
 * @param {string} names
 * @param {Rule[]} own the rules of its settings, and of any other statements that only it has
 * @param {Rule[]} moves
 * @returns {Rule}
 */
function game(names, own, moves) {
  const shared = [
    comment,
    text,
    ...claims(moves),
    tokens(r`${START}(tag)\s+([a-z0-9_-]+)`, "keyword", "property"),
    keywords("try|title|points"),
  ];
  const end = r`^(?=\s*game${END})`;
  return region(r`^\s*(game\s+(?:${names}))`, ["keyword"], end, [...shared, ...own, ...moves]);
}

const pebbleMoves = [
  moveNumber,
  tokens(r`${START}([ab])(?=[\s(0-9])`, "function"),
  region(r`\(`, [], r`\)|$`, [{ include: "#expression" }]),
  tokens("([-+])", "function"),
  number,
  name,
];

const expression = [
  keywords("and|or|not|in|to|downto"),
  region(r`\(`, [], r`\)|$`, [{ include: "#expression" }]),
  tokens("([=!<>]=|[-+*/%^<>])", "operator"),
  number,
  name,
];

const pebble = game(
  "pebble|(?:可逆)?小石並べ(?:ゲーム)?",
  [
    region(`${START}(if|for)${END}`, ["keyword"], "(?=[{#]|$)", expression),
    tokens(r`${START}(def)\s+(${NAME})`, "keyword", "function"),
    keywords("cells|pebbles|else|reverse"),
    tokens(r`(${NAME})(?=\s*\()`, "function"),
  ],
  pebbleMoves,
);

const pebbleGraph = game(
  "pebble-graph|グラフ小石並べ(?:ゲーム)?",
  [
    tokens(r`${START}(node)\s+(${NAME})`, "keyword", "variable"),
    tokens(r`${START}(graph)\s+(${WORD})`, "keyword", "enumMember"),
    keywords("inputs|outputs|pebbles|ghosts"),
    tokens("([&^|!])", "operator"),
  ],
  [moveNumber, tokens("([-+~〜])", "function"), number, name],
);

const rules = tokens(r`(${START}rules)\s+(${WORD})`, "keyword", "enumMember");

const gttt = game(
  r`gttt|一般化三並べ|TorusGTTT\s*\([^)]*\)`,
  [
    ...diagram,
    rules,
    tokens(r`${START}(?:(animal|or)${END}|動物|または)\s*(${WORD})?`, "keyword", "enumMember"),
    keywords("board|line|stones|opening|pairing|setup|first"),
    tokens(`${START}(torus|cylinder|m(?:o|oe|ö)bius|klein|infinite)${END}`, "enumMember"),
    tokens(
      "(トーラス|円筒|円柱|メビウス(?:の帯)?|クライン(?:の壺)?|無限大?|強|弱|回避)",
      "enumMember",
    ),
    size,
  ],
  [moveNumber, integer, number, cell, colour],
);

const positional = game(
  "positional|ポジショナル(?:ゲーム)?",
  [
    rules,
    tokens(r`${START}(tiling)\s+(${WORD})`, "keyword", "enumMember"),
    tokens(`${START}(cells|set|stones|opening|setup|first|place)${END}`, "keyword"),
    tokens("(強|弱|回避)", "enumMember"),
  ],
  [moveNumber, integer, number, colour, name],
);

const reversi = game(
  "quantum-reversi|量子リバーシ",
  [
    ...diagram,
    tokens(r`${START}(chooser)\s+(${WORD})`, "keyword", "enumMember"),
    keywords("board|setup|first"),
    tokens("(相手|自分)", "enumMember"),
    size,
  ],
  [moveNumber, number, cell, colour],
);

export const grammar = {
  name: "kifr",
  scopeName: "source.kifr",
  // `pebble-graph` starts with the name of another game, and so comes before it.
  patterns: [pebbleGraph, pebble, gttt, positional, reversi, comment],
  repository: { expression: { patterns: expression } },
};

/** The grammar that puts the one above into the `kifr` blocks of Markdown. */
export const markdownGrammar = {
  scopeName: "markdown.kifr.codeblock",
  injectionSelector: "L:text.html.markdown",
  patterns: [
    {
      name: "markup.fenced_code.block.markdown",
      begin: r`(^|\G)(\s*)(${"`"}{3,}|~{3,})\s*(?i:(kifr)(\s.*)?$)`,
      end: r`(^|\G)(\2|\s{0,3})(\3)\s*$`,
      beginCaptures: {
        3: { name: "punctuation.definition.markdown" },
        4: { name: "fenced_code.block.language.markdown" },
      },
      endCaptures: { 3: { name: "punctuation.definition.markdown" } },
      patterns: [
        {
          begin: r`(^|\G)`,
          while: r`(^|\G)(?!\s*([${"`"}~]{3,})\s*$)`,
          contentName: "meta.embedded.block.kifr",
          patterns: [{ include: "source.kifr" }],
        },
      ],
    },
  ],
};
