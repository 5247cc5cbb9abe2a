// A USB host with a serial driver: it enumerates the board, and then carries bytes both ways.

const MILLISECOND = 1e6;
const [DEVICE, CONFIGURATION, STRING, ENDPOINT] = [1, 2, 3, 5];
const [SET_ADDRESS, GET_DESCRIPTOR, SET_CONFIGURATION] = [5, 6, 9];
const [BULK, IN] = [2, 0x80];
const [OUT_BUFFER_CONTROL, AVAILABLE] = [0x84, 1 << 10];

export class UsbHost {
  /** @type {Buffer[]} The answer to each control request so far. */
  #answers = [];
  /** @type {number[]} */
  #control = [];
  /** @type {number[]} */
  #outgoing = [];
  /** @type {number[]} */
  #incoming = [];
  /** @type {Map<number, number>} The room in each endpoint that is ready for a packet. */
  #ready = new Map();
  #usb;
  #memory;

  /**
   * @param {import('rp2040js').RP2040} chip
   * @param {import('rp2040js').Simulator['clock']} clock
   */
  constructor({ usbCtrl: usb, usbDPRAMView: memory }, clock) {
    this.#usb = usb;
    this.#memory = memory;
    const steps = this.#enumerate();
    const alarm = clock.createAlarm(() => {
      if (!steps.next().done) {
        alarm.schedule(50 * MILLISECOND);
      }
    });
    usb.onUSBEnabled = () => alarm.schedule(50 * MILLISECOND);
    usb.onEndpointWrite = (endpoint, bytes) => (endpoint === 0 ? this.#control : this.#incoming).push(...bytes);
    usb.onEndpointRead = (endpoint, room) => {
      if (endpoint === 0) {
        usb.endpointReadDone(0, new Uint8Array());
      } else {
        this.#setAvailable(endpoint, true);
        this.#ready.set(endpoint, room);
        this.#flush();
      }
    };
  }

  *#enumerate() {
    this.#usb.resetDevice();
    yield;
    yield* this.#request(0, SET_ADDRESS, 1, 0);
    yield* this.#request(IN, GET_DESCRIPTOR, DEVICE << 8, 18);
    yield* this.#request(IN, GET_DESCRIPTOR, (STRING << 8) | this.#answers[1][15], 255);
    yield* this.#request(IN, GET_DESCRIPTOR, CONFIGURATION << 8, 255);
    yield* this.#request(0, SET_CONFIGURATION, 1, 0);
  }

  /**
   * @param {number} direction
   * @param {number} request
   * @param {number} value
   * @param {number} length
   */
  *#request(direction, request, value, length) {
    this.#usb.sendSetupPacket(Uint8Array.of(direction, request, value & 0xff, value >> 8, 0, 0, length, 0));
    yield;
    this.#answers.push(Buffer.from(this.#control.splice(0)));
  }

  /** The vendor, the product and the product's name. */
  identity() {
    const [, device, name] = this.#answers;
    return `${device.readUInt16LE(8)} ${device.readUInt16LE(10)} ${name.toString('utf16le', 2)}`;
  }

  /** The bulk endpoint that takes data, as the configuration describes it. */
  #dataEndpoint() {
    const configuration = this.#answers[3];
    for (let at = 0; at < configuration.length; at += configuration[at]) {
      const [, kind, address, attributes] = configuration.subarray(at);
      if (kind === ENDPOINT && attributes === BULK && address < IN) {
        return address;
      }
    }
    throw new Error('there is no serial port in the configuration');
  }

  /**
   * The chip clears this bit when a packet has come, and rp2040js as soon as it is set.
   * @param {number} endpoint
   * @param {boolean} isAvailable
   */
  #setAvailable(endpoint, isAvailable) {
    const address = OUT_BUFFER_CONTROL + 8 * endpoint;
    const others = this.#memory.getUint32(address, true) & ~AVAILABLE;
    this.#memory.setUint32(address, isAvailable ? others | AVAILABLE : others, true);
  }

  #flush() {
    const room = this.#outgoing.length > 0 && this.#ready.get(this.#dataEndpoint());
    if (room) {
      this.#ready.delete(this.#dataEndpoint());
      this.#setAvailable(this.#dataEndpoint(), false);
      this.#usb.endpointReadDone(this.#dataEndpoint(), Uint8Array.from(this.#outgoing.splice(0, room)), 0);
    }
  }

  /** @param {Uint8Array} bytes */
  send(bytes) {
    this.#outgoing.push(...bytes);
    this.#flush();
  }

  /** Whether what has come ends as a frame does. */
  hasFrame() {
    return this.#incoming.length > 2 && this.#incoming.at(-1) === 0;
  }

  take() {
    return this.#incoming.splice(0);
  }
}
