// This device's own camera, and what the station makes of its frames.

import { call, messageOf } from "./api.js";
import { element } from "./dom.js";
import { _ } from "./language.js";
import { sleep } from "./timing.js";

const FRAME_MS = 66;

/** The stream of this device's camera. On a phone, that is the one at the back. */
export async function openCamera() {
  try {
    const video = { width: { ideal: 1280 }, height: { ideal: 720 }, facingMode: "environment" };
    return await navigator.mediaDevices.getUserMedia({ video });
  } catch {
    throw new Error("There is no camera, or the browser may not use it.");
  }
}

/**
 * The frame on show, as a JPEG.
 * @param {HTMLVideoElement} video
 * @returns {Promise<Blob>}
 */
export function snapshot(video) {
  const canvas = element("canvas", { width: video.videoWidth, height: video.videoHeight });
  canvas.getContext("2d")?.drawImage(video, 0, 0);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? new Blob()), "image/jpeg", 0.9));
}

/** The webcam, whose frames go to the station for as long as it is on. */
export class Webcam {
  video = element("video", { muted: true, playsInline: true, hidden: true, "aria-label": "The webcam" });
  button = element("button", { onclick: () => (this.on ? this.stop() : this.#run()) }, _("Use the webcam"));

  /**
   * `onState` hears what the tray is doing, and null once the webcam is off.
   * @param {(state: Api.TrayState | null) => void} onState
   * @param {(message: string) => void} onProblem
   */
  constructor(onState, onProblem) {
    this.onState = onState;
    this.onProblem = onProblem;
  }

  get on() {
    return Boolean(this.video.srcObject);
  }

  stop() {
    const stream = this.video.srcObject;
    if (stream instanceof MediaStream) for (const track of stream.getTracks()) track.stop();
    this.#show(null);
    this.onState(null);
  }

  snapshot() {
    return snapshot(this.video);
  }

  /** @param {MediaStream | null} stream */
  #show(stream) {
    Object.assign(this.video, { srcObject: stream, hidden: !stream });
    this.button.textContent = stream ? _("Stop the webcam") : _("Use the webcam");
  }

  async #run() {
    /** @type {MediaStream | undefined} */
    let stream;
    try {
      this.onProblem("");
      stream = await this.#open();
      this.#show(stream);
      await this.video.play();
      while (this.video.srcObject === stream) {
        if (!stream.active) throw new Error("The webcam has stopped. Plug it in again.");
        const pause = sleep(FRAME_MS);
        const { state } = await call("/api/tray/frame", await this.snapshot());
        if (this.on) this.onState(state);
        await pause;
      }
    } catch (error) {
      if (stream && this.video.srcObject !== stream) return;
      this.stop();
      this.onProblem(messageOf(error));
    }
  }

  async #open() {
    if (!navigator.mediaDevices) {
      throw new Error("Browsers share a webcam only with localhost. Choose a photograph instead.");
    }
    this.button.disabled = true;
    return openCamera().finally(() => (this.button.disabled = false));
  }
}

export const STATES = {
  moving: _("Something is moving."),
  covered: _("Something is over the tray."),
  empty: _("The tray is empty."),
  still: _("The pieces are at rest."),
};
