import { removeBySwap } from '../../../spatial/arrays'
import { currentScan, type Reading } from './reading'

interface Entry<Reader> {
  readonly readers: Set<Reader>
  index: number
}

/** Checks each reading once in a frame, and knows which objects depend on it. */
export class ReadingWatch<Reader> {
  private readonly entries: Entry<Reader>[] = []
  /** Of `entries`, in their order, so that the loop of each frame touches nothing else. */
  private readonly readings: Reading[] = []
  private readonly byReading = new Map<Reading, Entry<Reader>>()
  private lastScan = 0

  replace(reader: Reader, before: Reading[], after: Reading[]): void {
    for (const reading of after) this.entryOf(reading).readers.add(reader)
    for (const reading of before) if (!after.includes(reading)) this.leave(reader, reading)
  }

  /** Tells of the readers of all that has changed since the last call. */
  check(onChange: (reader: Reader) => void): void {
    const { entries, readings, lastScan } = this
    for (let i = 0; i < readings.length; i++)
      if (readings[i].hasChangedSince(lastScan)) entries[i].readers.forEach(onChange)
    this.lastScan = currentScan()
  }

  private entryOf(reading: Reading): Entry<Reader> {
    let entry = this.byReading.get(reading)
    if (entry) return entry
    entry = { readers: new Set(), index: this.entries.length }
    this.byReading.set(reading, entry)
    this.entries.push(entry)
    this.readings.push(reading)
    return entry
  }

  private leave(reader: Reader, reading: Reading): void {
    const entry = this.byReading.get(reading)
    if (!entry?.readers.delete(reader) || entry.readers.size > 0) return
    this.byReading.delete(reading)
    this.entries.at(-1)!.index = entry.index
    removeBySwap(this.entries, entry.index)
    removeBySwap(this.readings, entry.index)
  }
}
