// One call of the page, and its Response, which may take several tries to fill.

const URGENCY = { poll: 0, verdict: 1, other: 2, drafts: 3 };

export class Job {
  /** Whether it has been answered, or the page has dropped it. */
  isOver = false;
  /** When it may start, if it has been interrupted. */
  notBefore = 0;
  /** How many parts the page has had, and those of this try that it has not. */
  #delivered = 0;
  #held = [];
  #count = 0;
  #head = null;
  #stream = null;

  constructor(path, { method, body, signal }, resolve, reject) {
    const usesDrafts = /^(edit|drafts)\b/.test(path);
    Object.assign(this, { resolve, message: { task: "call", method, path, body, usesDrafts } });
    this.isSave = path === "edit" && body.includes?.('"save":true');
    if (path.endsWith("/present")) this.urgency = URGENCY.poll;
    else this.urgency = usesDrafts ? URGENCY.drafts : (URGENCY[path] ?? URGENCY.other);
    signal?.addEventListener("abort", () => {
      if (this.isOver) return;
      this.isOver = true;
      reject(signal.reason);
      this.#stream?.error(signal.reason);
    });
  }

  restart() {
    [this.#held, this.#count] = [[], 0];
  }

  /** A later try gives the early parts again. They wait until there is something new to add. */
  take({ head, chunk }) {
    this.#head = JSON.parse(head);
    this.#held.push(chunk);
    if (++this.#count > this.#delivered) this.#deliver();
  }

  #deliver() {
    if (this.isOver || !this.#held.length) return;
    if (!this.#stream) {
      const body = new ReadableStream({ start: (stream) => void (this.#stream = stream) });
      this.resolve(new Response(body, this.#head));
    }
    for (const chunk of this.#held.splice(0)) this.#stream.enqueue(chunk);
    this.#delivered = this.#count;
  }

  finish() {
    this.#deliver();
    if (!this.isOver) this.#stream.close();
    this.isOver = true;
  }

  fail(error) {
    if (this.isOver) return;
    if (this.#stream) this.#stream.error(new Error(error));
    else this.resolve(Response.json({ error }, { status: 500 }));
    this.isOver = true;
  }
}
