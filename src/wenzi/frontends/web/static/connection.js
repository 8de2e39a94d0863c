// One session on the server. Messages are answered in order.

export class Connection {
  #address;
  #socket = null;
  #unsent = [];
  #waiting = [];

  constructor(server, token, onOpen, onLost) {
    this.#address = new URL("v1/session", server);
    this.#address.protocol = this.#address.protocol.replace("http", "ws");
    if (token) this.#address.searchParams.set("token", token);
    Object.assign(this, { onOpen, onLost });
  }

  get isUp() {
    return this.#socket !== null;
  }

  open() {
    if (this.#socket) return;
    const socket = (this.#socket = new WebSocket(this.#address));
    socket.onopen = () => {
      this.#unsent.splice(0).forEach((text) => socket.send(text));
      this.onOpen();
    };
    socket.onmessage = ({ data }) => this.#waiting.shift()(JSON.parse(data));
    socket.onclose = () => {
      this.#socket = null;
      this.#unsent = [];
      this.onLost();
      this.#waiting.splice(0).forEach((answer) => answer(null));
    };
  }

  close() {
    this.#socket?.close();
  }

  // `answer` gets the reply, or null if the connection is lost first.
  send(message, answer) {
    if (!this.#socket) return answer(null);
    const text = JSON.stringify(message, (_, value) => value?.toWellFormed?.() ?? value);
    this.#waiting.push(answer);
    if (this.#socket.readyState === WebSocket.CONNECTING) this.#unsent.push(text);
    else this.#socket.send(text);
  }
}
