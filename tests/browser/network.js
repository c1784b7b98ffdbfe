// Runs before the page's own script, and lets a test spoil the real sockets as a network would.
window.network = { sockets: [], down: false, tamper: (frame) => frame };

window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.dead = network.down;
    network.sockets.push(this);
    for (const kind of ["open", "message", "close"]) {
      this.addEventListener(kind, (event) => this.dead && event.stopImmediatePropagation());
    }
  }

  send(frame) {
    if (!this.dead) super.send(network.tamper(frame));
  }

  close() {
    if (!this.dead) super.close();
  }
};
