// The least WebSocket client that will do. A full one would cost the generator more than the servers spend.

import { connect } from "node:net";

export const HOST = "127.0.0.1";
export const received = { bytes: 0 };

const [TEXT, BINARY, CLOSE, PING, PONG] = [1, 2, 8, 9, 10];
const readBuffer = Buffer.allocUnsafe(1 << 20);

/** With a mask of zeros, the payload goes as it is. */
function frameOf(data, opcode) {
  const payload = Buffer.from(data);
  const length =
    payload.length < 126 ? [128 | payload.length] : [254, payload.length >> 8, payload.length & 255];
  return Buffer.concat([Buffer.from([128 | opcode, ...length, 0, 0, 0, 0]), payload]);
}

/** Where the payload of the frame at `offset` starts and ends, as far as its header has come. */
function extent(data, offset) {
  const short = data[offset + 1] & 127;
  const start = offset + (short === 126 ? 4 : short === 127 ? 10 : 2);
  if (start > data.length) return [start, start];
  if (short < 126) return [start, start + short];
  return [start, start + (short === 126 ? data.readUInt16BE(offset + 2) : data.readUInt32BE(offset + 6))];
}

export class Socket {
  onOpen = () => {};
  onMessage = () => {};
  #pieces = [];
  #held = 0;
  #needed = 0;
  #isOpen = false;

  constructor(port, path) {
    const callback = (length, buffer) => void this.#read(buffer.subarray(0, length));
    this.tcp = connect({ host: HOST, port, noDelay: true, onread: { buffer: readBuffer, callback } });
    const headers = [
      `Host: ${HOST}:${port}`,
      "Upgrade: websocket",
      "Connection: Upgrade",
      "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
      "Sec-WebSocket-Version: 13",
    ];
    this.tcp.write(`GET ${path} HTTP/1.1\r\n${headers.join("\r\n")}\r\n\r\n`);
  }

  send(data) {
    this.tcp.write(frameOf(data, typeof data === "string" ? TEXT : BINARY));
  }

  #read(piece) {
    received.bytes += piece.length;
    if (this.#held + piece.length < this.#needed) return this.#hold(piece);
    const data = this.#held ? Buffer.concat([...this.#pieces, piece]) : piece;
    [this.#pieces, this.#held, this.#needed] = [[], 0, 0];
    let offset = this.#isOpen ? 0 : this.#open(data);
    while (this.#isOpen && offset < data.length) {
      const [start, end] = extent(data, offset);
      if (end > data.length) {
        this.#needed = end - offset;
        break;
      }
      this.#frame(data[offset] & 15, data.subarray(start, end));
      offset = end;
    }
    if (offset < data.length) this.#hold(data.subarray(offset));
  }

  #hold(piece) {
    this.#pieces.push(Buffer.from(piece));
    this.#held += piece.length;
  }

  #open(data) {
    const end = data.indexOf("\r\n\r\n");
    if (end < 0) return 0;
    this.#isOpen = true;
    this.onOpen();
    return end + 4;
  }

  #frame(opcode, payload) {
    if (opcode === PING) this.tcp.write(frameOf(payload, PONG));
    else if (opcode === CLOSE) throw new Error(`The server closed a socket: ${payload.subarray(2)}`);
    else this.onMessage(payload);
  }
}
