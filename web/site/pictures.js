// The pictures that the title screen does not need. They come while the game is starting.

/** @type {Uint8Array | undefined} */
let pictures;

export async function fetchPictures() {
  const response = await fetch(new URL("pictures.bin", import.meta.url));
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!response.ok || bytes.length !== Number("%PICTURE_BYTES%")) throw new Error("its pictures did not all arrive");
  pictures = bytes;
}

/** Hands them over, once they have come. */
export function takePictures() {
  const taken = pictures;
  pictures = undefined;
  return taken;
}
