// Reads QR codes from the camera. It is loaded on first use, with its library.
import QrScanner from "qr-scanner";

const PAUSE_MS = 120;
const NO_CAMERA = "No camera was found.";
/** @type {Record<string, string>} By the name of the error. */
const CAUSES = {
  NotAllowedError: "The camera is not allowed. You can allow it in the browser’s settings.",
  NotFoundError: NO_CAMERA,
  OverconstrainedError: NO_CAMERA,
  NotReadableError: "Another app is using the camera.",
};

/**
 * Shows the camera in `video` until that leaves the page.
 * @param {HTMLVideoElement} video
 * @param {(text: string) => void} onCode Called for each frame that shows a code.
 * @param {(cause: string) => void} onFailure
 */
export async function scan(video, onCode, onFailure) {
  if (!isSecureContext) return onFailure("A browser gives the camera only to an https:// address.");
  let stream;
  try {
    const wanted = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 1280 } };
    stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
    Object.assign(video, { srcObject: stream, muted: true });
    await video.play();
    await readFrames(video, onCode);
  } catch (error) {
    if (video.isConnected) onFailure(CAUSES[/** @type {Error} */ (error).name] ?? "The camera would not start.");
  } finally {
    for (const track of stream?.getTracks() ?? []) track.stop();
  }
}

/**
 * @param {HTMLVideoElement} video
 * @param {(text: string) => void} onCode
 */
async function readFrames(video, onCode) {
  const qrEngine = await QrScanner.createQrEngine();
  const canvas = document.createElement("canvas");
  const stream = video.srcObject;
  // A panel that covers the scanner takes the video away, and may bring it back with a new stream.
  while (video.isConnected && video.srcObject === stream) {
    // It rejects for a frame with no code in it.
    const found = await QrScanner.scanImage(video, { qrEngine, canvas }).catch(() => null);
    if (found?.data && video.isConnected) onCode(found.data);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  if (qrEngine instanceof Worker) qrEngine.terminate();
}
