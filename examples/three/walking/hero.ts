import { PointLight } from 'three'
import { Walker } from './walker'

export class Hero extends Walker {
  /** In a level that brings no lights, this is the warmest light indoors. */
  readonly lantern = new PointLight(0xffc488, 4, 9, 1.2)

  constructor() {
    super({ tunic: 0xf03a24, hair: 0x5a3018, hat: 0xffd23f })
    this.add(this.lantern.translateY(2.4))
  }
}
