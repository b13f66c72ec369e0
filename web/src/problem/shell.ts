// Command lines as a POSIX shell writes them: quotes, backslashes, and a grid piped in by echo or printf.

export interface Line {
  /** The arguments after `gridpaths`. */
  words: string[];
  piped?: string;
}

const PIECE = /\s+|\\\r?\n|\||'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])|([^\s|'"\\]+)/y;

/** The commands of a pipeline, each as its words. */
function pipeline(text: string): string[][] {
  const commands: string[][] = [];
  let words: string[] = [];
  let word: string | undefined;
  const endWord = (): void => {
    if (word !== undefined) words.push(word);
    word = undefined;
  };
  for (PIECE.lastIndex = 0; PIECE.lastIndex < text.length;) {
    const piece = PIECE.exec(text);
    if (!piece) throw new Error("a quote is not closed");
    const part = piece[1] ?? piece[2]?.replace(/\\(["\\$`])/g, "$1") ?? piece[3] ?? piece[4];
    if (part === undefined) endWord();
    else word = (word ?? "") + part;
    if (piece[0] === "|") {
      commands.push(words);
      words = [];
    }
  }
  endWord();
  return [...commands, words];
}

const ESCAPES: Record<string, string> = { "\\n": "\n", "\\r": "\r", "\\t": "\t", "\\\\": "\\", "%%": "%" };

/** Throws an Error whose message is for the user. */
export function splitLine(text: string): Line {
  const commands = pipeline(text.trim().replace(/^\$ /, ""));
  const [program, ...given] = commands[0] ?? [];
  let piped: string | undefined;
  if (commands.length > 1 && (program === "echo" || program === "printf")) {
    const format = given.filter((word) => word !== "--").join(" ");
    piped = program === "echo" ? `${format}\n` : format.replace(/\\[nrt\\]|%%/g, (escape) => ESCAPES[escape] ?? "");
    commands.shift();
  }
  // The view of a sequence always shows the guess.
  if (commands.length === 2 && commands[0]?.[1] === "series" && commands[1]?.join(" ") === "gridpaths guess") {
    commands.pop();
  }
  const [words = [], next] = commands;
  if (next) throw new Error("only echo or printf can be piped in here; quote a | that belongs to an expression");
  return { words: words[0] === "gridpaths" ? words.slice(1) : words, piped };
}

export function quote(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  // Double quotes also work on Windows, but a shell reads these characters inside them.
  return /["$`\\]|!(?!=)/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

export function joinLine({ words, piped }: Line): string {
  const command = ["gridpaths", ...words].map(quote).join(" ");
  if (piped === undefined) return command;
  const escapes = new Map(Object.entries(ESCAPES).map(([escape, character]) => [character, escape]));
  const format = piped.replace(/[\n\r\t\\%]/g, (character) => escapes.get(character) ?? "");
  return `printf ${format.startsWith("-") ? "-- " : ""}'${format.replaceAll("'", "'\\''")}' | ${command}`;
}
