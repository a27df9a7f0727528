/** Where cards lie in a box of ten columns. Lengths are in pixels from the box's corner. */

export const COLUMNS = 10;
/** The row of column numbers. */
const TOP = 15;

export class Layout {
  readonly pitch: number;
  readonly width: number;
  readonly height: number;
  private readonly left: number;
  private readonly room: number;
  /** How much shows of a covered card when there is room: on a phone, enough for a finger. */
  private readonly fan: number;

  constructor(box: HTMLElement) {
    this.pitch = Math.min((box.clientWidth - 4) / COLUMNS, innerHeight / 6, 150);
    this.width = Math.round(this.pitch * (this.pitch < 50 ? 0.94 : 0.9));
    this.height = Math.round(this.width * (this.width < 40 ? 1.62 : 1.42));
    this.left = (box.clientWidth - COLUMNS * this.pitch) / 2;
    this.room = box.clientHeight - TOP - 3;
    this.fan = Math.max(this.width * 0.5, Math.min(this.width * 0.96, 36, innerHeight / 14));

    box.classList.toggle("large", this.isLarge);
    const lengths = { pitch: this.pitch, w: this.width, h: this.height, left: this.left, top: TOP };
    for (const [name, length] of Object.entries(lengths)) {
      box.style.setProperty(`--${name}`, `${length}px`);
    }
  }

  get bottom(): number {
    return TOP + this.room;
  }

  get isLarge(): boolean {
    return this.width >= 60;
  }

  /** How much shows of each covered card in a column of `length`. */
  strip(length: number): number {
    const fitting = (last: number) => (this.room - last) / Math.max(1, length - 1);
    // In a very long column the last card gives up its picture before the others lose their rank.
    const least = Math.min(this.fan * 0.62, 20, fitting(this.fan));
    return Math.max(least, Math.min(this.fan, fitting(this.height)));
  }

  /** A point below the rank of the card at `depth` in a column of `length`. */
  point(column: number, depth: number, length: number): DOMPoint {
    const strip = this.strip(length);
    const below = depth >= length - 1 ? this.height * 0.65 : strip * 0.8;
    const y = Math.min(depth * strip + below, this.room - 10);
    return new DOMPoint(this.left + (column + 0.5) * this.pitch, TOP + y);
  }

  /** A point just below a column of `length`, or as low on it as there is room for. */
  below(column: number, length: number): DOMPoint {
    const y = Math.max(0, length - 1) * this.strip(length) + this.height + 3;
    return new DOMPoint(this.point(column, 0, 0).x, TOP + Math.min(y, this.room - 22));
  }

  /** Whether a disc lies on the table and hides no rank, with columns of these `lengths`. */
  isClear({ x, y }: DOMPoint, radius: number, lengths: number[]): boolean {
    const isBelowRanks = (edge: number) => {
      const length = lengths[Math.round(this.across(edge))] ?? 0;
      const ranks = length && (length - 1) * this.strip(length) + this.width * 0.72;
      return y - radius >= TOP + ranks;
    };
    return y + radius <= this.bottom && [x - radius, x + radius].every(isBelowRanks);
  }

  /** How far `x` is across the table, in columns. The middle of a column is its index. */
  across(x: number): number {
    return (x - this.left) / this.pitch - 0.5;
  }

  /** Stacks the `cards` of one column. Each one's box is the part that shows, for taps to hit. */
  stack(column: HTMLElement, cards: HTMLElement[]): void {
    const strip = this.strip(cards.length);
    column.style.setProperty("--strip", `${strip}px`);
    cards.forEach((card, depth) => {
      const isOpen = depth === cards.length - 1;
      const top = Math.round(depth * strip);
      const end = isOpen ? Math.min(top + this.height, this.room) : Math.round((depth + 1) * strip);
      card.style.top = `${TOP + top}px`;
      card.style.height = `${end - top}px`;
      card.classList.toggle("covered", !isOpen);
    });
  }
}
