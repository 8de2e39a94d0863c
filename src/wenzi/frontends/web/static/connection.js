// One session on the server. Messages are answered in order. A lost session is opened again in the background.

const PATIENCE = 4000; // ms, for an answer
const QUICK = 500; // ms. While attempts fail as quickly as this, each key makes one and waits for it.
const [FIRST_PAUSE, LONGEST_PAUSE] = [500, 5000]; // ms, between attempts in the background
const SILENT = "The server does not answer, so keys are typed as they are. Check that `wenzi serve` is running.";
const UNKNOWN =
  "The token is missing or wrong, so keys are typed as they are. Give the one in the server's WENZI_TOKEN.";

// A header can hold only some characters. Those of a valid token stay as they are.
export const authorization = (token) => ({ Authorization: `Bearer ${encodeURI(token.toWellFormed())}` });

export class Connection {
  isUp = false; // It is open, or an attempt is under way.
  isOutOfReach = false; // Keys should not wait for an attempt.
  #server;
  #token;
  #on;
  #socket = null;
  #attempt;
  #since;
  #pause = 0; // It is 0 until an attempt fails.
  #unsent = [];
  #waiting = [];
  #timer;
  #isClosed = false;

  // `on` has the listeners `greeting`, which sends the first message, `opened`, `lost` and `refused`.
  constructor(server, token, on) {
    [this.#server, this.#token, this.#on] = [new URL(server, location.href), token, on];
  }

  // A session that was opened with another token ends.
  setToken(token) {
    if (this.isUp) this.#drop();
    [this.#token, this.isOutOfReach] = [token, false];
  }

  // After a failure, it asks by HTTP first. That tells the cause, and a browser delays WebSockets that keep failing.
  async open() {
    if (this.isUp || this.#isClosed) return;
    const { signal } = (this.#attempt = new AbortController());
    [this.isUp, this.#since] = [true, performance.now()];
    this.#on.greeting();
    const trouble = this.#pause ? await this.#probe(signal) : "";
    if (signal.aborted) return;
    if (trouble) this.#fail(trouble);
    else this.#connect();
  }

  // It is never opened again.
  close() {
    this.#isClosed = true;
    this.#drop();
  }

  // `answer` gets the reply, or null if the connection is lost first.
  send(message, answer) {
    if (!this.isUp) return answer(null);
    const text = JSON.stringify(message, (_, value) => value?.toWellFormed?.() ?? value);
    if (this.#waiting.push(answer) === 1) this.#watch();
    if (this.#socket?.readyState >= WebSocket.OPEN) this.#socket.send(text);
    else this.#unsent.push(text);
  }

  async #probe(signal) {
    const options = { headers: authorization(this.#token), signal };
    const response = await fetch(new URL("v1/role", this.#server), options).catch(() => null);
    if (response?.ok) return "";
    return response?.status === 401 ? UNKNOWN : SILENT;
  }

  #connect() {
    const address = new URL("v1/session", this.#server);
    address.protocol = address.protocol.replace("http", "ws");
    address.search = this.#token ? new URLSearchParams({ token: this.#token }) : "";
    const socket = (this.#socket = new WebSocket(address));
    socket.onopen = () => this.#unsent.splice(0).forEach((text) => socket.send(text));
    socket.onmessage = ({ data }) => {
      const answer = this.#waiting.shift();
      [this.#pause, this.#since, this.isOutOfReach] = [0, Infinity, false];
      this.#watch();
      this.#on.opened();
      answer(JSON.parse(data));
    };
    socket.onclose = () => this.#fail(this.#pause ? SILENT : "");
  }

  #watch() {
    clearTimeout(this.#timer);
    if (this.#waiting.length) this.#timer = setTimeout(() => this.#fail(SILENT, true), PATIENCE);
  }

  // With no trouble known yet, the next attempt comes at once and finds it.
  #fail(trouble, isSlow = performance.now() - this.#since > QUICK) {
    this.isOutOfReach = isSlow || trouble === UNKNOWN;
    this.#pause = Math.min(Math.max(2 * this.#pause, FIRST_PAUSE), LONGEST_PAUSE);
    this.#drop();
    if (trouble) this.#on.refused(trouble);
    if (trouble !== UNKNOWN && !this.isUp) this.#timer = setTimeout(() => this.open(), trouble ? this.#pause : 0);
  }

  #drop() {
    this.#attempt?.abort();
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.#socket, this.#unsent, this.isUp] = [null, [], false];
    clearTimeout(this.#timer);
    this.#on.lost();
    this.#waiting.splice(0).forEach((answer) => answer(null));
  }
}
