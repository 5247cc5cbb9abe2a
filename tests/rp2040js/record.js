// Runs a Pico's flash image in rp2040js and prints its I2C transactions and frames, for
// tests/rp2040js.rs to check. Button B is pressed once on the way. Then each request goes over USB,
// and its answer is printed.
//
// node record.js FLASH.bin ADDRESS_OF_FRAME_SHOWN [REQUEST_IN_HEX]...

import { readFileSync } from 'node:fs';
import { ConsoleLogger, LogLevel, Simulator } from 'rp2040js';

import { UsbHost } from './usb.js';

const FRAMES = 300;
const LONGEST_NANOS = 20e9;
const CYCLE_NANOS = 8;
const BYTE_NANOS = 9 * 2500;
const BOOT2_IN_RAM = 0x20041f00;
const I2C_INTR_MASK = 0x30;
const [UART_IMSC, UART_TXIM] = [0x38, 1 << 5];
const SEV = 0xbf40;
const [SDA, SCL, BUTTON_A, BUTTON_B] = [4, 5, 14, 15];

const [path, frameShown] = [process.argv[2], Number(process.argv[3])];
const { rp2040, clock } = new Simulator();
const { core, gpio } = rp2040;
rp2040.logger = new ConsoleLogger(LogLevel.Error);

// Start as the boot ROM does, in a copy of boot2.
rp2040.flash.set(readFileSync(path));
rp2040.sram.set(rp2040.flash.subarray(0, 256), BOOT2_IN_RAM - 0x20000000);
[core.SP, core.LR, core.PC] = [BOOT2_IN_RAM, 0, BOOT2_IN_RAM];
for (const pin of [SDA, SCL, BUTTON_A, BUTTON_B]) {
  gpio[pin].setInputValue(true);
}

// rp2040js 1.4.1 ignores writes to the I2C interrupt mask.
const [i2c] = rp2040.i2c;
const writeRegister = i2c.writeUint32.bind(i2c);
/** @type {(offset: number, value: number) => void} */
i2c.writeUint32 = (offset, value) => {
  if (offset === I2C_INTR_MASK) {
    i2c.intEnable = value;
    i2c.checkInterrupts();
  } else {
    writeRegister(offset, value);
  }
};

// Its UART's transmit interrupt cannot be cleared, so that is kept masked.
const [uart] = rp2040.uart;
const writeUart = uart.writeUint32.bind(uart);
/** @type {(offset: number, value: number) => void} */
uart.writeUint32 = (offset, value) => writeUart(offset, offset === UART_IMSC ? value & ~UART_TXIM : value);

// A slave at 0x3C that takes a byte's time over each byte, so that the FIFO fills.
/** @type {number[]} */
let transaction = [];
/** @param {() => void} complete */
const afterOneByte = (complete) => clock.createAlarm(complete).schedule(BYTE_NANOS);
/** @param {number} address */
i2c.onConnect = (address) => {
  transaction = [address];
  afterOneByte(() => i2c.completeConnect(address === 0x3c));
};
/** @param {number} byte */
i2c.onWriteByte = (byte) => {
  transaction.push(byte);
  afterOneByte(() => i2c.completeWrite(true));
};
i2c.onStop = () => {
  console.log('i2c', transaction.join(' '));
  i2c.completeStop();
};

const host = new UsbHost(rp2040, clock);

/** @param {() => boolean} isDone */
function runUntil(isDone) {
  while (!isDone()) {
    if (clock.nanos > LONGEST_NANOS) {
      throw new Error('the board has stopped getting anywhere');
    } else if (core.waiting) {
      clock.tick(clock.nanosToNextAlarm || BYTE_NANOS);
    } else {
      // Its SEV does not set the event register.
      core.eventRegistered ||= rp2040.readUint16(core.PC) === SEV;
      clock.tick(core.executeInstruction() * CYCLE_NANOS);
    }
  }
}

function nextFrame() {
  // An interrupt that is taken just there comes back to it.
  runUntil(() => core.PC !== frameShown && core.IPSR === 0);
  runUntil(() => core.PC === frameShown);
}

for (let frames = 1; frames <= FRAMES; frames++) {
  nextFrame();
  console.log('frame', core.registers.subarray(0, 3).join(' '));
  gpio[BUTTON_B].setInputValue(frames < 150 || frames > 152);
}

console.log('device', host.identity());
for (const request of process.argv.slice(4)) {
  host.send(Buffer.from(request, 'hex'));
  runUntil(() => host.hasFrame());
  console.log('answer', host.take().join(' '));
}
