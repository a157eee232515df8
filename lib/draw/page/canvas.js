// Pans and zooms one SVG at a time, by moving its viewBox.
"use strict";

/* exported Canvas */
class Canvas {
  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.frame = frame;
    /** @type {SVGSVGElement | null} */
    this.svg = null;
    this.size = { width: 1, height: 1 };
    /** The point of the picture that is in the middle of the frame. */
    this.centre = { x: 0, y: 0 };
    this.scale = 1;
    /** @type {Map<number, {x: number, y: number}>} */
    this.pointers = new Map();
    /** How far the pointer has moved since it went down, to tell a drag from a click. */
    this.travel = 0;

    frame.addEventListener("pointerdown", (event) => {
      this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
      this.travel = 0;
    });
    window.addEventListener("pointermove", (event) => this.drag(event));
    window.addEventListener("pointerup", (event) => this.pointers.delete(event.pointerId));
    window.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    window.addEventListener("resize", () => this.pan(0, 0));
    frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode === 0 ? 0.002 : 0.05)), event);
    }, { passive: false });
  }

  /** @param {string} markup An SVG document. */
  show(markup) {
    const root = new DOMParser().parseFromString(markup, "image/svg+xml").querySelector("svg");
    if (root) {
      this.svg = root;
      this.size = { width: root.viewBox.baseVal.width, height: root.viewBox.baseVal.height };
      this.frame.replaceChildren(root);
      this.fit();
      // A picture that is too large to read whole opens at its start.
      const first = root.querySelector(".node");
      if (first && this.scale < 0.3) {
        this.reveal(first);
        this.zoom(0.75);
      }
    }
  }

  fittingScale() {
    return Math.min(this.frame.clientWidth / this.size.width, this.frame.clientHeight / this.size.height, 1.4);
  }

  fit() {
    this.scale = this.fittingScale();
    this.centre = { x: this.size.width / 2, y: this.size.height / 2 };
    this.pan(0, 0);
  }

  /**
   * Moves the picture by so many pixels.
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    this.centre.x -= x / this.scale;
    this.centre.y -= y / this.scale;
    const width = this.frame.clientWidth / this.scale;
    const height = this.frame.clientHeight / this.scale;
    if (this.svg) {
      this.svg.setAttribute("viewBox", [this.centre.x - width / 2, this.centre.y - height / 2, width, height].join(" "));
    }
  }

  /**
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} [still] The point that stays where it is.
   */
  zoom(factor, still) {
    const frame = this.frame.getBoundingClientRect();
    const before = this.scale;
    this.scale = Math.min(Math.max(before * factor, this.fittingScale() / 2), 5);
    const shift = 1 - this.scale / before;
    this.pan(still ? (still.clientX - frame.left - frame.width / 2) * shift : 0,
             still ? (still.clientY - frame.top - frame.height / 2) * shift : 0);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) {
      return;
    }
    const now = { x: event.clientX, y: event.clientY };
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    this.pointers.set(event.pointerId, now);
    this.travel += Math.hypot(now.x - last.x, now.y - last.y);
    if (other) {
      const spread = Math.hypot(now.x - other.x, now.y - other.y) / Math.hypot(last.x - other.x, last.y - other.y);
      this.zoom(Number.isFinite(spread) ? spread : 1, { clientX: other.x, clientY: other.y });
    } else {
      this.pan(now.x - last.x, now.y - last.y);
    }
  }

  /**
   * Brings a shape to the middle, unless it can be read where it is.
   * @param {Element} shape
   */
  reveal(shape) {
    const frame = this.frame.getBoundingClientRect();
    const box = shape.getBoundingClientRect();
    const isInside = box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
    if (!isInside || this.scale < 0.8) {
      this.pan((frame.left + frame.right - box.left - box.right) / 2, (frame.top + frame.bottom - box.top - box.bottom) / 2);
      this.zoom(Math.max(1 / this.scale, 1));
    }
  }
}
