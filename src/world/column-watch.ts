const BYTES_A_WORD = Int32Array.BYTES_PER_ELEMENT
/** In entities. The copy is kept in pages, so that ids which are not watched cost neither memory nor time. */
const PAGE_LENGTH = 1024

class Page {
  readonly bytes = new Uint8Array(PAGE_LENGTH)
  readonly words = new Int32Array(this.bytes.buffer)

  constructor(readonly firstEid: number) {}
}

/** Finds direct writes to a component's column of bytes, by comparing it with a copy four bytes at a time. */
export class ColumnWatch {
  private readonly pages: Page[] = []
  private readonly firstEids = new Set<number>()
  private column: Uint8Array = new Uint8Array(0)
  private words: Int32Array = new Int32Array(0)

  constructor(private readonly onWrite: (eid: number) => void) {}

  watch(eid: number): void {
    const firstEid = eid - (eid % PAGE_LENGTH)
    if (this.firstEids.has(firstEid)) return
    this.firstEids.add(firstEid)
    this.pages.push(new Page(firstEid))
  }

  /** Reports each watched entity whose value differs from that at the last call, and may report its neighbours. */
  compare(column: Uint8Array): void {
    // A component's arrays are replaced when it grows.
    if (column !== this.column) this.words = new Int32Array(column.buffer, column.byteOffset, column.length >> 2)
    this.column = column
    for (let i = 0; i < this.pages.length; i++) if (!this.isSame(this.pages[i])) this.compareBytes(this.pages[i])
  }

  /** The column's last page is short, and is always compared byte by byte. */
  private isSame({ firstEid, words: copied }: Page): boolean {
    const { words } = this
    const first = firstEid / BYTES_A_WORD
    if (first + copied.length > words.length) return false
    let difference = 0
    for (let i = 0; i < copied.length; i++) difference |= words[first + i] ^ copied[i]
    return difference === 0
  }

  private compareBytes({ firstEid, bytes }: Page): void {
    const { column } = this
    for (let i = 0, end = Math.min(PAGE_LENGTH, column.length - firstEid); i < end; i++) {
      if (bytes[i] === column[firstEid + i]) continue
      bytes[i] = column[firstEid + i]
      this.onWrite(firstEid + i)
    }
  }
}
