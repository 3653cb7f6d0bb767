import { resized } from '../spatial/arrays'

const BYTES_A_WORD = Int32Array.BYTES_PER_ELEMENT

/** Finds direct writes to a component's column of bytes, by comparing it with a copy four bytes at a time. */
export class ColumnWatch {
  private column: Uint8Array | undefined
  private copy = new Uint8Array(0)
  private words: Int32Array = new Int32Array(0)
  private copiedWords = new Int32Array(0)

  constructor(private readonly onWrite: (eid: number) => void) {}

  /** Reports each entity below `end` whose value differs from that at the last call. */
  compare(column: Uint8Array, end: number): void {
    if (column !== this.column) this.follow(column)
    const { words, copiedWords } = this
    const wholeWords = Math.floor(end / BYTES_A_WORD)
    for (let word = 0; word < wholeWords; word++) {
      if (words[word] !== copiedWords[word]) this.compareBytes(column, word * BYTES_A_WORD, (word + 1) * BYTES_A_WORD)
    }
    this.compareBytes(column, wholeWords * BYTES_A_WORD, end)
  }

  private compareBytes(column: Uint8Array, first: number, end: number): void {
    for (let eid = first; eid < end; eid++) {
      if (column[eid] === this.copy[eid]) continue
      this.copy[eid] = column[eid]
      this.onWrite(eid)
    }
  }

  /** A component's arrays are replaced when it grows. */
  private follow(column: Uint8Array): void {
    const wordCount = Math.floor(column.length / BYTES_A_WORD)
    this.column = column
    this.copy = resized(this.copy, column.length)
    this.words = new Int32Array(column.buffer, column.byteOffset, wordCount)
    this.copiedWords = new Int32Array(this.copy.buffer, 0, wordCount)
  }
}
