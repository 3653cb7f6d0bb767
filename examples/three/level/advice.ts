import { type Offer, showMessage } from '../../common/page'
import type { BetterScale } from '../walking/join-floors'
import { trianglesOf } from '../walking/surfaces'
import type { Level } from './level'

let search: Worker | undefined

/** Says so if a level's floors fall apart, and offers the scale that joins the most. An earlier search is dropped. */
export function adviseOnFloors(level: Level, offerScale: (factor: number) => Offer): void {
  search?.terminate()
  const { name, model, floors, walkableWidth } = level
  if (walkableWidth || !floors.coversAll || floors.unreached.length === 0) return

  const reached = `${name} has floors that cannot be reached on foot. ${Math.round(floors.reached.size)} square units can.`
  // Floors under the open sky may be only roofs, unless another scale leads to them.
  const { hasUnreachedRooms } = floors
  if (hasUnreachedRooms) showMessage(`${reached} Looking for a scale that joins more…`)

  const worker = (search = new Worker('level/scale-worker.js', { type: 'module' }))
  worker.addEventListener('message', ({ data: better }: MessageEvent<BetterScale | undefined>) => {
    worker.terminate()
    if (better) showMessage(`${reached} Another scale joins ${Math.round(better.joined)}.`, offerScale(better.factor))
    else if (hasUnreachedRooms) showMessage(`${reached} No other scale joins more. Click a floor to be put there.`)
  })
  worker.postMessage(trianglesOf(model))
}
