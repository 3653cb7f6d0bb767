const BYTES_A_WORD = Int32Array.BYTES_PER_ELEMENT
/** In entities. The copy is kept in pages, so that ids which are not watched cost neither memory nor time. */
const PAGE_LENGTH = 1024

/** A component's arrays are replaced when it grows, and the old ones must not be held. */
const wordViews = new WeakMap<Uint8Array, Int32Array>()

function wordsOf(column: Uint8Array): Int32Array {
  if (!wordViews.has(column))
    wordViews.set(column, new Int32Array(column.buffer, column.byteOffset, column.length >> 2))
  return wordViews.get(column)!
}

class Page {
  readonly bytes = new Uint8Array(PAGE_LENGTH)
  readonly words = new Int32Array(this.bytes.buffer)

  constructor(readonly firstEid: number) {}
}

/** Finds direct writes to a component's column of bytes, by comparing it with a copy four bytes at a time. */
export class ColumnWatch {
  private readonly pages: Page[] = []
  private readonly firstEids = new Set<number>()

  constructor(private readonly onWrite: (eid: number) => void) {}

  watch(eid: number): void {
    const firstEid = eid - (eid % PAGE_LENGTH)
    if (this.firstEids.has(firstEid)) return
    this.firstEids.add(firstEid)
    this.pages.push(new Page(firstEid))
  }

  /** Reports each watched entity whose value differs from that at the last call, and may report its neighbours. */
  compare(column: Uint8Array): void {
    const words = wordsOf(column)
    for (let i = 0; i < this.pages.length; i++)
      if (!this.isSame(this.pages[i], words)) this.compareBytes(this.pages[i], column)
  }

  /** The column's last page is short, and is always compared byte by byte. */
  private isSame({ firstEid, words: copied }: Page, words: Int32Array): boolean {
    const first = firstEid / BYTES_A_WORD
    if (first + copied.length > words.length) return false
    let difference = 0
    // Four words a turn, since the loop itself costs as much as the comparing.
    for (let i = 0, at = first | 0; i < PAGE_LENGTH / BYTES_A_WORD; i += 4, at += 4) {
      difference |= (words[at] ^ copied[i]) | (words[at + 1] ^ copied[i + 1])
      difference |= (words[at + 2] ^ copied[i + 2]) | (words[at + 3] ^ copied[i + 3])
    }
    return difference === 0
  }

  private compareBytes({ firstEid, bytes }: Page, column: Uint8Array): void {
    for (let i = 0, end = Math.min(PAGE_LENGTH, column.length - firstEid); i < end; i++) {
      if (bytes[i] === column[firstEid + i]) continue
      bytes[i] = column[firstEid + i]
      this.onWrite(firstEid + i)
    }
  }
}
