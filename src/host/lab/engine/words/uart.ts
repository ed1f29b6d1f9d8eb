/** The UART's registers, and writes to them, in words. */
import { hex } from '../../../../hw/hex.ts';
import type { Machine } from '../../../../hw/machine.ts';
import {
  FifoControl,
  LineControl,
  UART_CAUSE_BITS,
  UART_HERTZ,
  UART_TRIGGER_LEVELS,
  UartCause,
  UartPort,
} from '../../../../hw/program/serial.ts';
import type { LinkView } from '../../protocol/link.ts';

const CAUSES: Readonly<Record<number, string>> = {
  [UartCause.LineStatus]: 'an overrun',
  [UartCause.Received]: 'bytes have arrived',
  [UartCause.Timeout]: 'a few bytes have been left waiting',
  [UartCause.TransmitterEmpty]: 'the transmitter has room',
  [UartCause.ModemStatus]: 'a modem line has changed',
  [UartCause.None]: 'nothing to report',
};

/** `names` are for the bits from 0 up. */
const setBits = (value: number, names: readonly string[], otherwise: string): string =>
  names.filter((name, bit) => name && (value >> bit) & 1).join(', ') || otherwise;

const character = (byte: number): string =>
  `${hex(byte, 2)}h${byte >= 0x20 && byte < 0x7f ? ` "${String.fromCharCode(byte)}"` : ''}`;

const baudWords = (divisor: number): string =>
  `${Math.round(UART_HERTZ / (divisor || 0x10000)).toLocaleString('en')} baud`;

const enableWords = (value: number): string =>
  `Interrupt on ${setBits(value, ['bytes received', 'room to send', 'line errors', 'modem lines'], 'nothing')}`;

const fifoWords = (value: number): string =>
  value & FifoControl.Enable
    ? `FIFOs on, with an interrupt at ${UART_TRIGGER_LEVELS[value >> 6]} of 16 bytes`
    : 'FIFOs off';

function lineWords(value: number): string {
  const bits = 5 + (value & LineControl.EightBits);
  const parity = value & LineControl.Parity ? ['odd', 'even', 'mark', 'space'][(value >> 4) & 3] : 'no';
  const stop = value & LineControl.LongStop ? `${bits === 5 ? 1.5 : 2} stop bits` : '1 stop bit';
  const more = setBits(value >> 6, ['sending a break', 'divisor latch open'], '');
  return `${bits} bits, ${parity} parity, ${stop}${more && `; ${more}`}`;
}

const modemControlWords = (value: number): string =>
  setBits(value, ['DTR', 'RTS', 'OUT1', 'OUT2 (lets IRQ 4 through)', 'loopback'], 'All off');

const lineStatusWords = (value: number): string =>
  setBits(value, ['byte waiting', 'overrun', '', '', '', 'room to send', 'all sent'], 'sending');

function modemStatusWords(value: number): string {
  const lines = ['CTS', 'DSR', 'ring', 'carrier'];
  const changed = setBits(value, lines, '');
  return `${setBits(value >> 4, lines, 'All off')}${changed && `; changed: ${changed}`}`;
}

export const uartCause = ({ uart }: Machine): string => CAUSES[uart.peek(UartPort.InterruptId) & UART_CAUSE_BITS]!;

export function describeUartWrite({ uart }: Machine, port: number, value: number): string {
  const { lineControl, divisor } = uart.state;
  if (lineControl & LineControl.DivisorLatch) {
    if (port === UartPort.Data) return `Divisor, low byte: ${baudWords((divisor & 0xff00) | value)}`;
    if (port === UartPort.InterruptEnable) return `Divisor, high byte: ${baudWords((divisor & 0xff) | (value << 8))}`;
  }
  if (port === UartPort.Data) return `Send ${character(value)}`;
  if (port === UartPort.InterruptEnable) return enableWords(value);
  if (port === UartPort.FifoControl) return fifoWords(value);
  if (port === UartPort.LineControl) return `Line: ${lineWords(value)}`;
  if (port === UartPort.ModemControl) return `Modem control: ${modemControlWords(value)}`;
  return port === UartPort.Scratch ? `Scratch register: ${hex(value, 2)}h` : 'A status register takes no writes';
}

export function uartRegisters(machine: Machine): LinkView['registers'] {
  const { uart } = machine;
  const { received, lastRead, holding, divisor, enabled, fifoControl } = uart.state;
  const row = (
    port: number,
    name: string,
    words: (value: number) => string,
    value = uart.peek(port),
  ): LinkView['registers'][number] => ({
    port,
    name,
    value,
    words: words(value).replace(/^./, (first) => first.toUpperCase()),
  });
  const queues = `${received.length} waiting to be read, ${holding.length} to be sent`;
  return [
    row(UartPort.Data, 'Data', () => queues, received[0] ?? lastRead),
    row(UartPort.Data, 'Divisor', baudWords, divisor),
    row(UartPort.InterruptEnable, 'Interrupt enable', enableWords, enabled),
    row(UartPort.InterruptId, 'Interrupt cause', () => uartCause(machine)),
    row(UartPort.FifoControl, 'FIFO control', fifoWords, fifoControl),
    row(UartPort.LineControl, 'Line control', lineWords),
    row(UartPort.ModemControl, 'Modem control', modemControlWords),
    row(UartPort.LineStatus, 'Line status', lineStatusWords),
    row(UartPort.ModemStatus, 'Modem status', modemStatusWords),
    row(UartPort.Scratch, 'Scratch', () => 'Free for programs'),
  ];
}
