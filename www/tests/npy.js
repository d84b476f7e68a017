// Files as NumPy saves them.

/**
 * @param {string} descr
 * @param {number[]} shape
 * @param {ArrayBufferView<ArrayBuffer>} data
 */
export function encode(descr, shape, data, isFortran = false) {
  const fields = `{'descr': '${descr}', 'fortran_order': ${isFortran ? "True" : "False"}, 'shape': (${shape},), }`;
  const header = `${fields.padEnd(117)}\n`;
  const start = Buffer.from(`\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00`, "latin1");
  return Buffer.concat([start, Buffer.from(header), Buffer.from(data.buffer)]);
}

/**
 * @param {number[]} shape
 * @param {number[]} values
 */
export function floats(shape, values) {
  return encode("<f4", shape, new Float32Array(values));
}

/** @param {number[]} shape */
export function halfOnes(shape) {
  const ONE = 0x3c00;
  const count = shape.reduce((all, size) => all * size);
  return encode("<f2", shape, new Uint16Array(count).fill(ONE));
}
