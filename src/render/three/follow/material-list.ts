import type { Material } from 'three'
import { type Drawable, isAlike } from '../objects'
import { Reading } from './reading'

/** An object's array of materials, which the game may write into while the array stays the same. */
export class MaterialList extends Reading {
  private known: Material[] = []

  constructor(private readonly object: Drawable) {
    super()
  }

  protected read(): boolean {
    const { material } = this.object
    if (!Array.isArray(material) || isAlike(material, this.known)) return false
    this.known = [...material]
    return true
  }
}
