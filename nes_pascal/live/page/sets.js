// The value of a set is a BigInt of its bytes. Its leaf says what a member is, under `element`.

const firstBit = ({ element }) => 8 * Math.floor(element.low / 8);

export function membersOf(leaf, value) {
  const { low, high } = leaf.element;
  const possible = Array.from({ length: high - low + 1 }, (_, n) => low + n);
  return possible.filter((member) => (value >> BigInt(member - firstBit(leaf))) & 1n);
}

export const setOf = (leaf, members) => members.reduce((value, member) => value | (1n << BigInt(member - firstBit(leaf))), 0n);
