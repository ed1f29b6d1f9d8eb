/** A program did something that would hang or crash a real PC. The message says what. */
export class MachineFault extends Error {
  override readonly name = 'MachineFault';
}
