// One session on the server. Messages are answered in order.

const PATIENCE = 4000; // ms, for an answer

export class Connection {
  #address;
  #socket = null;
  #unsent = [];
  #waiting = [];
  #timer;

  constructor(server, token, onOpen, onLost) {
    this.#address = new URL("v1/session", server);
    this.#address.protocol = this.#address.protocol.replace("http", "ws");
    this.setToken(token);
    Object.assign(this, { onOpen, onLost });
  }

  get isUp() {
    return this.#socket !== null;
  }

  // A session that was opened with another token ends.
  setToken(token) {
    this.#address.search = token ? new URLSearchParams({ token }) : "";
    if (this.#socket) this.#drop();
  }

  open() {
    if (this.#socket) return;
    const socket = (this.#socket = new WebSocket(this.#address));
    socket.onopen = () => {
      this.#unsent.splice(0).forEach((text) => socket.send(text));
      this.onOpen();
    };
    socket.onmessage = ({ data }) => {
      const answer = this.#waiting.shift();
      this.#watch();
      answer(JSON.parse(data));
    };
    socket.onclose = () => this.#drop();
  }

  close() {
    this.#socket?.close();
  }

  // `answer` gets the reply, or null if the connection is lost first.
  send(message, answer) {
    if (!this.#socket) return answer(null);
    const text = JSON.stringify(message, (_, value) => value?.toWellFormed?.() ?? value);
    if (this.#waiting.push(answer) === 1) this.#watch();
    if (this.#socket.readyState === WebSocket.CONNECTING) this.#unsent.push(text);
    else this.#socket.send(text);
  }

  #watch() {
    clearTimeout(this.#timer);
    if (this.#waiting.length) this.#timer = setTimeout(() => this.#drop(), PATIENCE);
  }

  #drop() {
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.#socket, this.#unsent] = [null, []];
    clearTimeout(this.#timer);
    this.onLost();
    this.#waiting.splice(0).forEach((answer) => answer(null));
  }
}
