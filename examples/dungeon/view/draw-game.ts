import { createMaskScope, createWallRenderer, type MaskLook } from 'bitecs-occlusion-mask/regl'
import type { Regl } from 'regl'
import { createSilhouettes } from '../../common/silhouettes'
import type { FollowCamera } from '../game/cameras'
import type { Game } from '../game/game'
import type { Settings } from '../page/settings'
import { createFigures } from './figures'
import { createLighting, STONE_SHADE } from './lighting'

function maskLookOf({ pattern, temporal, ragged, raggedScale, raggedSpeed, glow }: Settings): MaskLook {
  return {
    pattern,
    temporal,
    ragged: { strength: ragged, scale: raggedScale, speed: [raggedSpeed, -raggedSpeed] },
    glow: [1, 3, 5].map((at) => parseInt(glow.slice(at, at + 2), 16) / 255),
  }
}

/** Returns the function that draws a frame. */
export function setUpDrawing(regl: Regl, game: Game, cameras: FollowCamera[], settings: Settings): () => void {
  const walls = createWallRenderer(regl, game.world, { shade: STONE_SHADE })
  const mask = createMaskScope(regl, game.world)
  const lighting = createLighting(regl, game)
  const asSilhouettes = createSilhouettes(regl)
  const figures = createFigures(regl, game)

  return () => {
    const look = maskLookOf(settings)
    walls.setOptions({ ...look, rim: settings.rim, caps: settings.caps })
    mask.setOptions(look)
    regl.clear({ color: [0.02, 0.02, 0.04, 1], depth: 1 })

    for (const { eid: camera, focus } of cameras) {
      figures.pose(camera, focus, settings.distance * 2)
      lighting.castShadows(focus, settings.distance * 1.15, (moon) => {
        if (!settings.shadows) return
        walls.draw({ pass: 'shadow', ...moon })
        figures.draw('shadow')
      })
      lighting.lit(() => {
        walls.draw({ camera, pass: 'opaque' })
        mask.use({ camera }, () => {
          // Before any figure is drawn, so that only the level raises one.
          if (settings.silhouettes && settings.technique !== 'off') asSilhouettes(() => figures.draw('silhouette'))
          figures.draw('lit')
        })
        walls.draw({ camera, pass: 'translucent' })
      })
    }
  }
}
