/** The menu interpreter, seen from outside. */

export interface MenuView {
  readonly code: Uint8Array;
  readonly instructions: readonly {
    readonly address: number;
    readonly length: number;
    readonly labels: readonly string[];
    readonly mnemonic: string;
    /** Spelled as in a script. An `if` ends with where it goes when false. */
    readonly operands: string;
    /** The script's file and line. */
    readonly origin: string;
  }[];
  /** The instruction at which the interpreter waits; null when no menu is running. */
  readonly address: number | null;
  /** Such as `Showing the page "Options"`. */
  readonly words: string;
  /** Return addresses, outermost first. */
  readonly stack: readonly number[];
  readonly variables: readonly { readonly name: string; readonly value: number }[];
  /** What the cartridge has supplied for placeholders. */
  readonly texts: Readonly<Record<string, string>>;
}
