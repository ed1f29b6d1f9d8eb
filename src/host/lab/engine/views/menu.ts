/** The menu interpreter: its bytecode spelled as a script again, its place and its variables. */
import {
  COMPARISONS,
  CONSTANT_BIAS,
  decodeInstruction,
  FIRST_VARIABLE,
  INSTRUCTIONS,
  type MenuProgram,
  type OperandKind,
} from '../../../../game/kit/menu/instructions.ts';
import type { Menu } from '../../../../game/kit/menu/state.ts';
import { hex } from '../../../../hw/hex.ts';
import type { System } from '../../../../hw/system.ts';
import type { MenuView } from '../../protocol/menu.ts';
import { kitOf } from '../cartridge-state.ts';

const labelsAt = ({ labels }: MenuProgram, address: number): string[] =>
  Object.keys(labels).filter((label) => labels[label] === address);

function spell(program: MenuProgram, kind: OperandKind, word: number): string {
  switch (kind) {
    case 'text':
    case 'options':
      return JSON.stringify(program.strings[word]);
    case 'name':
      return program.strings[word]!;
    case 'label':
      return labelsAt(program, word)[0] ?? `${hex(word, 4)}h`;
    case 'variable':
      return program.variables[word]!.name;
    case 'comparison':
      return COMPARISONS[word]!;
    case 'value':
      return word >= FIRST_VARIABLE ? spell(program, 'variable', word - FIRST_VARIABLE) : String(word - CONSTANT_BIAS);
  }
}

function disassemble(program: MenuProgram): MenuView['instructions'] {
  const instructions = [];
  for (let address = 0; address < program.code.length;) {
    const { mnemonic, operands, next } = decodeInstruction(program.code, address);
    const kinds: readonly OperandKind[] = INSTRUCTIONS[mnemonic];
    const spelled = operands.map((word, at) => spell(program, kinds[at] ?? 'options', word));
    if (mnemonic === 'if') spelled.splice(-1, 0, 'else');
    instructions.push({
      address,
      length: next - address,
      labels: labelsAt(program, address),
      mnemonic,
      operands: spelled.join(' '),
      origin: program.origins[address] ?? '',
    });
    address = next;
  }
  return instructions;
}

function describeStop({ stop, page }: Menu): string {
  if (stop.kind === 'end') return 'No menu is open';
  if (stop.kind === 'action') return `Waiting for the cartridge to do "${stop.name}"`;
  return `Showing the page "${page?.title ?? ''}"`;
}

export function menuView(system: System): MenuView | null {
  const menu = kitOf(system).dialog?.menu;
  if (!menu) return null;
  const { program } = menu;
  const instructions = disassemble(program);
  // The interpreter's counter is already past the `show` or `do` that stopped it.
  const waiting = instructions.find(({ address, length }) => address + length === menu.address);
  return {
    code: program.code.slice(),
    instructions,
    address: menu.stop.kind === 'end' ? null : (waiting?.address ?? null),
    words: describeStop(menu),
    stack: [...menu.stack],
    variables: program.variables.map(({ name }, index) => ({ name, value: menu.variables[index]! })),
    texts: { ...menu.texts },
  };
}
