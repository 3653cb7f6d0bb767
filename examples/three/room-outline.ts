import type { SightReport } from 'bitecs-occlusion-mask'
import { BufferGeometry, LineBasicMaterial, LineSegments, Vector3 } from 'three'

/** The debug view: the outline of the hero's room, on its floor and again at its top. */
export class RoomOutline extends LineSegments {
  constructor() {
    super(new BufferGeometry(), new LineBasicMaterial({ color: 0xff4ff0, depthTest: false, transparent: true }))
    this.visible = false
  }

  show(room: SightReport['room'] | undefined): void {
    this.visible = Boolean(room)
    if (!room) return
    const { outline, floor, top } = room
    const ends = outline.flatMap((corner, i) => [corner, outline[(i + 1) % outline.length]])
    this.geometry.dispose()
    this.geometry = new BufferGeometry().setFromPoints(
      [floor, top].flatMap((height) => ends.map(([x, , z]) => new Vector3(x, height, z))),
    )
  }
}
