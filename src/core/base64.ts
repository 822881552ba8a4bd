export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += 6144) {
    pieces.push(btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 6144))));
  }
  return pieces.join("");
}

/** It throws for text that is not base64. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text), bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
