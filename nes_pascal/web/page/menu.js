// What covers the game until it is started, and whenever it is paused.

const element = (id) => document.getElementById(id);

export class Menu {
  constructor({ onOpen, onClose }) {
    Object.assign(this, { onOpen, onClose });
    element("menu").onclick = ({ target }) => target.closest("#options > *, details") || this.close();
    element("pause").onclick = () => this.open();
    element("full-screen").hidden = !document.fullscreenEnabled;
    element("full-screen").onclick = () => {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen();
    };
    // In a frame, a click on the page around it takes the keyboard away.
    addEventListener("blur", () => this.open());
    addEventListener("pagehide", () => this.open());
    document.addEventListener("visibilitychange", () => document.hidden && this.open());
    addEventListener("keydown", (event) => this.hear(event));
  }

  get isOpen() {
    return !element("menu").hidden;
  }

  get wantsSound() {
    return element("sound").checked;
  }

  hear(event) {
    const isOnAControl = this.isOpen && event.target !== document.body;
    if (event.key === " " && !isOnAControl) event.preventDefault(); // it would scroll the page around a frame
    if (event.repeat) return;
    if (event.key === "Escape" && !this.isOpen) this.open();
    else if (event.key === "Escape" || (event.key === " " && !isOnAControl)) this.close();
  }

  open(notice = "") {
    if (notice) element("notice").textContent = notice;
    element("menu").hidden = false;
    this.onOpen();
  }

  close() {
    if (!this.isOpen) return;
    document.activeElement.blur();
    element("menu").hidden = true;
    element("notice").textContent = "";
    element("play").textContent = "Continue";
    this.onClose();
  }
}
