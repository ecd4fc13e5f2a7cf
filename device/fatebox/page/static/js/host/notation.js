// What the dice pad's keys do to the notation in its box. Only the box judges the result.

const TERM = /([+-]?)([^+-]+)/g;
const DICE = /^(\d*)d(\d+|f|%)(!?)(.*)$/;

/** One more die of a kind: `2d6+1` and `6` make `3d6+1`. */
export function withDie(text, sides) {
  const { dice, plus } = split(text);
  const alike = dice.find((term) => term.sign !== "-" && term.sides === sides.toLowerCase());
  if (alike) alike.count += 1;
  else dice.push({ sign: "+", count: 1, sides, bang: "", selection: "" });
  return joined(dice, plus);
}

export function withPlus(text, more) {
  const { dice, plus } = split(text);
  return joined(dice, plus + more);
}

/** Turns `kh1`, `kl1` or `dl1` on or off for the last dice, which are then two at least. */
export function withSelection(text, selection) {
  const { dice, plus } = split(text);
  if (!dice.length) return withSelection(withDie(text, "20"), selection);
  const last = dice.at(-1);
  last.selection = last.selection === selection ? "" : selection;
  if (last.selection) last.count = Math.max(last.count, 2);
  else if (last.count === 2) last.count = 1;
  return joined(dice, plus);
}

export function withExplosion(text) {
  const { dice, plus } = split(text);
  if (dice.length) dice.at(-1).bang = dice.at(-1).bang ? "" : "!";
  return joined(dice, plus);
}

/** What is neither dice nor a number stays as it was typed, for the box to refuse. */
function split(text) {
  const dice = [];
  let plus = 0;
  for (const [, sign, typed] of text.toLowerCase().replaceAll("−", "-").matchAll(TERM)) {
    const term = typed.trim();
    const [, count, sides, bang, selection] = term.match(DICE) ?? [];
    if (/^\d*$/.test(term)) plus += Number(sign + (term || 0));
    else if (sides) dice.push({ sign, count: Number(count || 1), sides, bang, selection });
    else dice.push({ sign, unread: term });
  }
  return { dice, plus };
}

function joined(dice, plus) {
  const written = ({ sign, count, sides, bang, selection, unread }) =>
    (sign || "+") +
    (unread ?? `${count === 1 ? "" : count}d${sides.toUpperCase()}${bang}${selection}`);
  const number = plus ? `${plus > 0 ? "+" : ""}${plus}` : "";
  return dice.map(written).join("").replace(/^\+/, "") + number;
}
