import type { Device } from '../../protocol/beam.ts';

export const DEVICE_COLOURS: Readonly<Record<Device, string>> = {
  VGA: '#4fc3ff',
  Palette: '#ff7ad9',
  Copper: '#ff9a26',
  Sound: '#5fe08d',
  DMA: '#c6f25a',
  PIC: '#b9a3ff',
  Timer: '#ffe45c',
  Input: '#ff7a70',
  EMS: '#45e6d2',
  Serial: '#d9b38c',
  System: '#e8eaf0',
};
