/** @jsxRuntime classic @jsx kit.createElement @jsxFrag kit.Fragment */
import { readFileSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost, assertClose } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('react-kit.tsx')

const FONT = `data:font/ttf;base64,${readFileSync('node_modules/three-170/examples/fonts/ttf/kenpixel.ttf', 'base64')}`

test('wrapping the level and the hero opens a hole in StrictMode, with one entity for each thing', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const game = await kit.start(<kit.Scene fields={{ trigger: 'never' }} />)
    const shut = game.play().hueAt()
    await game.show(<kit.Scene />)
    return [shut, game.play().hueAt(), game.hueAt([4, 2, 1.65]), game.census()]
  })
  assert.equal(seen, ['r', 'b', 'r', { occluders: 2, targets: 1, cameras: 1 }])
})

test('the feet are found whether the group or the character moves, and wherever its origin is', async ({ page }) => {
  const feet = await page.evaluate(async () => {
    const { Hero, OcclusionTarget: Target } = kit
    const glow = (
      <mesh>
        <sphereGeometry args={[3]} />
        <meshBasicMaterial transparent />
      </mesh>
    )
    const ways = {
      'the group is placed': <Target position={[2, 1, -1]} children={<Hero />} />,
      'an outer group is placed': <group position={[2, 1, -1]} children={<Target children={<Hero />} />} />,
      'the character is placed by its middle': <Target children={<Hero position={[2, 1.9, -1]} />} />,
      'the character is placed by its feet': <Target children={<group position={[2, 1, -1]} children={<Hero />} />} />,
      'the character is scaled': <Target children={<Hero position={[2, 2.8, -1]} scale={2} />} />,
      'the character glows': <Target children={<Hero position={[2, 1.9, -1]} children={glow} />} />,
      'a light goes with it': (
        <Target>
          <pointLight />
          <Hero position={[2, 1.9, -1]} />
        </Target>
      ),
      'it has several parts': (
        <Target position={[2, 1, -1]}>
          <Hero position={[0.4, 1.2, 0]} />
          <Hero />
        </Target>
      ),
      'an offset is given': <Target offset={[1, -2, 0]} children={<Hero position={[1, 3, -1]} />} />,
      'it wraps nothing': <Target position={[2, 1, -1]} />,
    }
    const game = await kit.start(null)
    const found = {}
    for (const [name, target] of Object.entries(ways)) {
      await game.show(
        <kit.Occlusion key={name}>
          {target}
          <kit.Probe />
        </kit.Occlusion>,
      )
      const { target: eid } = game.play(1).hole()
      found[name] = ['x', 'y', 'z'].map((axis) => game.occlusion.world.occlusion.OcclusionTarget[axis][eid])
    }
    return found
  })
  for (const name in feet) assertClose(feet[name], [2, 1, -1], 1e-5, `when ${name}, the place of the feet`)
})

test('the hole is where a late useFrame has just put the hero, whether fiber or the game renders', async ({ page }) => {
  const runs = await page.evaluate(async () => {
    const hero = kit.createRef()
    const Walk = () => kit.useFrame(() => (hero.current.position.x += 0.5))
    const Draw = () => kit.useFrame(({ gl, scene, camera }) => gl.render(scene, camera), 1)
    const scene = <kit.Scene hero={<kit.Hero ref={hero} />} />
    const game = await kit.start(<>{scene}</>)
    const runs = []
    for (const late of [[<Walk key="walk" />], [<Walk key="walk" />, <Draw key="draw" />]]) {
      await game.show(
        <>
          {scene}
          {late}
        </>,
      )
      const before = game.get().gl.info.render.frame
      const { target } = game.play(3).hole()
      const { x } = game.occlusion.world.occlusion.OcclusionTarget
      runs.push([x[target] - hero.current.position.x, game.get().gl.info.render.frame - before])
    }
    await game.show(null)
    const before = game.get().gl.info.render.frame
    return [...runs, [0, game.play(3).get().gl.info.render.frame - before]]
  })
  assert.equal(runs, Array(3).fill([0, 3]))
})

test("a target's props change and go back to their defaults while its hole stays open", async ({ page }) => {
  const [wide, usual, again] = await page.evaluate(async () => {
    const game = await kit.start(<kit.Scene fields={{ radius: 0.2, softness: 0 }} />)
    const holes = [game.play().hole()]
    for (const fields of [{ radius: undefined }, { radius: 0.15 }]) {
      await game.show(<kit.Scene fields={fields} />)
      holes.push(game.play(1).hole())
    }
    return holes
  })
  assertClose([wide.radius, usual.radius, again.radius], [0.2, 0.1, 0.15])
  assert.equal([usual.target, again.target], [wide.target, wide.target])
})

test('traits and the look change with their props, and go back to their defaults', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const game = await kit.start(<kit.Scene />)
    const first = game.play().hues().join()
    const seen = []
    for (const props of [{ traits: { mode: 'solid' } }, { glow: [0, 0, 1] }, { sphereMask: { radius: 13 } }]) {
      await game.show(<kit.Scene {...props} />)
      const hasChanged = game.play().hues().join() !== first
      await game.show(<kit.Scene />)
      seen.push([hasChanged, game.play().hues().join() === first])
    }
    return seen
  })
  assert.equal(seen, Array(3).fill([true, true]))
})

test('the rooms prop sets the room options, and taking it away restores them', async ({ page }) => {
  const tops = await page.evaluate(async () => {
    const walls = [0, 1, 2, 3].map((turn) => (
      <group key={turn} rotation-y={(turn * Math.PI) / 2}>
        <mesh position={[0, 2, 3]} children={<boxGeometry args={[6.3, 4, 0.3]} />} />
      </group>
    ))
    const scene = (rooms) => (
      <kit.Occlusion rooms={rooms}>
        <kit.Occluders>
          {walls}
          <mesh position-y={-0.1} children={<boxGeometry args={[20, 0.2, 20]} />} />
        </kit.Occluders>
        <kit.OcclusionTarget cut="room" />
        <kit.Probe />
      </kit.Occlusion>
    )
    const game = await kit.start(null)
    const tops = []
    for (const rooms of [{ topHeight: 3.5 }, undefined]) {
      await game.show(scene(rooms))
      const { target } = game.play(60).hole()
      const camera = game.occlusion.addCamera(game.get().camera)
      tops.push(kit.describeSight(game.occlusion.world, camera, target).room.top)
    }
    return tops
  })
  assertClose(tops, [3.5, 1.4 * 1.8], 0.01)
})

test('inner Occluders keep their own traits and take the rest from outside, through every change', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const wall = kit.createRef()
    const scene = (outer, inner) => (
      <kit.Scene traits={outer} level={<kit.Occluders {...inner} children={<kit.Wall ref={wall} />} />} />
    )
    const game = await kit.start(null)
    const seen = []
    for (const [outer, inner] of [
      [{ mode: 'solid', layers: 2 }, { mode: 'fade' }],
      [{ mode: 'hole', layers: 4 }, { mode: 'fade' }],
      [{}, { mode: 'fade' }],
      [{ mode: 'solid' }, { mode: 'fade' }],
      [{ mode: 'solid' }, {}],
    ]) {
      await game.show(scene(outer, inner))
      const { world, entitiesOf } = game.play().occlusion
      const isFaded = kit.readFade(world, entitiesOf(wall.current)[0]) === 1
      const mode = isFaded ? 'fade' : game.hole().hidden > 0 ? 'hole' : 'solid'
      seen.push(`${mode} ${[1, 2, 4].filter((layers) => !kit.lineOfSight(world, [0, 2, 0], [0, 2, 3], { layers }))}`)
    }
    return seen
  })
  assert.equal(seen, ['fade 2', 'fade 4', 'fade 1', 'fade 1', 'solid 1'])
})

test('rendering again with equal props, written in place, asks nothing of the adapter', async ({ page }) => {
  const calls = await page.evaluate(async () => {
    const scene = () => (
      <kit.Scene
        glow={[1, 0, 0]}
        ragged={{ speed: [1, 0] }}
        onWarning={() => {}}
        traits={{ layers: 1 }}
        fields={{ offset: [0, -0.9, 0] }}
      />
    )
    const game = (await kit.start(scene())).play()
    const { occlusion } = game
    const calls = []
    for (const name of ['addOccluders', 'addTarget', 'addCamera', 'remove', 'setOptions', 'dispose', 'update'])
      occlusion[name] = () => calls.push(name)
    await game.show(scene())
    game.play(1)
    return calls
  })
  assert.equal(calls, ['update'])
})

test('a hero is measured, whether he is a mesh, a blended mesh or a sprite, except for what a prop gives', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const game = await kit.start(null)
    const seen = []
    for (const [hero, fields] of [
      [<kit.Hero key="mesh" size={[1, 3, 1]} position-y={1.5} />],
      [<kit.Hero key="mesh" size={[1, 3, 1]} position-y={1.5} />, { bodyHeight: 2 }],
      [<kit.Hero key="mesh" size={[1, 3, 1]} position-y={1.5} />],
      [<sprite key="sprite" scale={[1, 4, 1]} position-y={2} />],
      [
        <mesh key="blended" position-y={0.5}>
          <boxGeometry />
          <meshBasicMaterial transparent />
        </mesh>,
      ],
    ]) {
      await game.show(<kit.Scene hero={hero} fields={fields} />)
      const { target } = game.play().hole()
      const { bodyHeight, y } = game.occlusion.world.occlusion.OcclusionTarget
      seen.push(`${bodyHeight[target].toFixed(2)} ${Math.abs(y[target]).toFixed(2)}`)
    }
    return seen
  })
  assert.equal(seen, ['3.00 0.00', '2.00 0.00', '3.00 0.00', '4.00 0.00', '1.00 0.00'])
})

test('a level and a hero that load late take part, and what is unmounted is let go', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const { promise, resolve } = Promise.withResolvers()
    const late = (children) => <kit.Suspense children={<kit.Late until={promise} children={children} />} />
    const hero = kit.createRef()
    const game = await kit.start(<kit.Scene level={late(<kit.Wall />)} hero={late(<kit.Hero ref={hero} />)} />)
    const seen = [game.play().census().occluders]
    resolve()
    await kit.until(() => hero.current)
    seen.push(game.play().census().occluders, game.hueAt(), game.hole().open)
    await game.show(<kit.Scene level={null} />)
    return [...seen, game.play().census().occluders, game.hole().open]
  })
  assert.equal(seen, [1, 2, 'b', 1, 1, 0])
})

test('the hole comes back after a Suspense above it has hidden everything', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const [first, second] = [Promise.withResolvers(), Promise.withResolvers()]
    const wall = kit.createRef()
    const scene = ({ promise }) => (
      <kit.Suspense children={<kit.Scene level={<kit.Late until={promise} children={<kit.Wall ref={wall} />} />} />} />
    )
    const game = await kit.start(null)
    const seen = []
    for (const load of [first, second]) {
      await game.show(scene(load))
      seen.push(game.play().hueAt())
      load.resolve()
      await kit.until(() => wall.current)
      await kit.nextFrame()
      seen.push(game.play().hueAt(), game.census())
    }
    return seen
  })
  const round = ['', 'b', { occluders: 2, targets: 1, cameras: 1 }]
  assert.equal(seen, [...round, ...round])
})

test('a hero that is hidden or unmounted has no hole until it is back, but a collider has one', async ({ page }) => {
  const open = await page.evaluate(async () => {
    const game = await kit.start(null)
    const open = []
    const collider = <kit.Hero key="collider" visible={false} />
    for (const hero of [<kit.Hero />, <kit.Hero visible={false} />, <kit.Hero />, false, collider]) {
      await game.show(<kit.Scene hero={hero} />)
      open.push(game.play().hole().open)
    }
    return open
  })
  assert.equal(open, [1, 0, 1, 0, 1])
})

test('a hero inside the Occluders is not cut, and keeps its hole when their traits change', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const scene = (traits) => (
      <kit.Occlusion caps={false}>
        <kit.Occluders {...traits}>
          <kit.Wall />
          <kit.OcclusionTarget cut="all" children={<kit.Hero />} />
        </kit.Occluders>
        <kit.Probe />
      </kit.Occlusion>
    )
    const game = await kit.start(scene({ layers: 2 }))
    const seen = [game.play().hueAt()]
    await game.show(scene({}))
    return [...seen, game.play().hueAt(), game.census()]
  })
  assert.equal(seen, ['b', 'b', { occluders: 1, targets: 1, cameras: 1 }])
})

test('the holes go to whichever camera is the default, also one that rides on the hero', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const rider = <kit.PerspectiveCamera makeDefault position={[3, 3, 12]} />
    const game = await kit.start(null)
    const seen = []
    for (const [camera, fields] of [[null], [rider, { keepHeight: 0.1 }], [rider], [null]]) {
      await game.show(<kit.Scene fields={fields} hero={<kit.Hero children={camera} />} />)
      seen.push([game.get().camera.position.x, game.play().hueAt(), game.census().cameras])
    }
    return seen
  })
  assert.equal(
    seen,
    [0, 3, 3, 0].map((x) => [x, 'b', 1]),
  )
})

test("in a game's own world it uses the game's entity, and leaves nothing else behind", async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const world = kit.withOcclusion(kit.createWorld())
    const entity = kit.addEntity(world)
    const game = await kit.start(<kit.Scene world={world} fields={{ entity }} />)
    const seen = [game.play().hole().target === entity, game.hueAt()]
    await game.show(<kit.Wall />)
    return [...seen, game.play().hueAt(), game.census(world), kit.entityExists(world, entity)]
  })
  assert.equal(seen, [true, 'b', 'r', { occluders: 0, targets: 0, cameras: 0 }, true])
})

test('a target whose entity the game removes does not come back as a ghost', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const world = kit.withOcclusion(kit.createWorld())
    const [entity, hero] = [kit.addEntity(world), kit.createRef()]
    const game = (
      await kit.start(<kit.Scene world={world} fields={{ entity }} hero={<kit.Hero ref={hero} />} />)
    ).play()
    kit.removeEntity(world, entity)
    hero.current.position.x = 0.1
    return [game.play().hueAt(), game.census().targets]
  })
  assert.equal(seen, ['r', 0])
})

test('on demand it draws until holes and fades are at rest, step by step, and then stops', async ({ page }) => {
  const runs = await page.evaluate(async () => {
    const runs = []
    for (const mode of ['hole', 'fade']) {
      let frames = 0
      const Watch = () => kit.useFrame(({ gl, scene, camera }) => (gl.render(scene, camera), frames++), 1)
      const scene = (z) => (
        <kit.Scene
          level={<kit.Occluders mode={mode} fadeOpacity={0} children={<kit.Wall />} />}
          fields={{ position: [0, 0, z], closeDelay: 0.3 }}
          children={<Watch />}
        />
      )
      const rest = () => kit.until(() => game.get().internal.frames === 0)
      const game = await kit.start(scene(5), { frameloop: 'demand' })
      await rest()
      // Longer than a whole fade, which the first step must not count.
      await new Promise((resolve) => setTimeout(resolve, 400))
      frames = 0
      await game.show(scene(0))
      await rest()
      const run = { first: game.hueAt(), frames }
      await game.show(scene(5))
      await rest()
      run.closed = game.hueAt([0, 2.5, 1.65])
      frames = 0
      game.get().invalidate()
      await rest()
      runs.push({ ...run, framesAtRest: frames })
    }
    return runs
  })
  for (const { frames, ...run } of runs) {
    assert.equal(run, { first: 'b', closed: 'r', framesAtRest: 1 })
    assertAtLeast(frames, 3, 'the number of frames')
  }
})

test('on demand an actor is thinned until it is at rest, and its props and its silhouette can be taken back', async ({
  page,
}) => {
  const [thinned, byDefault, behindWall, plain] = await page.evaluate(async () => {
    const scene = (z, props, level = null) => (
      <kit.Scene level={level} fields={{ trigger: 'never' }} hero={<kit.Hero color="black" />}>
        <kit.OcclusionActor
          position={[0, 0, z]}
          {...props}
          children={<kit.Box size={[3, 3, 0.5]} position={[0, 1.5, 0]} color="blue" />}
        />
      </kit.Scene>
    )
    const game = await kit.start(scene(-4, {}), { frameloop: 'demand' })
    const rest = () => kit.until(() => game.get().internal.frames === 0)
    const count = async (name, ...given) => {
      await game.show(scene(...given))
      await rest()
      return game.hues().filter((hue) => hue === name).length
    }
    const whole = await count('b', 1, { fadeOpacity: 1 })
    return [
      (await count('b', 1, { fadeOpacity: 0.1 })) / whole,
      (await count('b', 1, {})) / whole,
      await count('gb', 1, { silhouette: [0, 1, 1] }, <kit.Wall />),
      await count('gb', 1, {}, <kit.Wall />),
    ]
  })
  assert.ok(Math.abs(thinned - 0.1) < 0.04 && Math.abs(byDefault - 0.35) < 0.04, `${thinned}, ${byDefault}`)
  assertAtLeast(behindWall, 500)
  assert.is(plain, 0)
})

test('on demand it rests only once a seen hole has its final shape', async ({ page }) => {
  const [hue, isFinal] = await page.evaluate(async () => {
    const scene = (x) => (
      <kit.Scene
        fields={{ cut: 'seen', radius: 5, radiusUnit: 'world' }}
        level={
          <>
            <kit.Wall />
            <kit.Wall size={[0.3, 4, 12]} position={[x, 2, -4.5]} />
          </>
        }
      />
    )
    const game = await kit.start(scene(5), { frameloop: 'demand' })
    const rest = () => kit.until(() => game.get().internal.frames === 0)
    await rest()
    await game.show(scene(1))
    await rest()
    const atRest = game.hues().join()
    for (let i = 0; i < 20; i++) game.occlusion.update(0.1)
    return [game.hueAt(), game.play(1).hues().join() === atRest]
  })
  assert.equal([hue, isFinal], ['b', true])
})

test("inside drei's View, a portal with a camera of its own, the hole opens and clicks pass", async ({ page }) => {
  const hue = await page.evaluate(async () => {
    const log = (name) => (event) => (event.stopPropagation(), clicked.push(name))
    const game = await kit.start(null)
    const view = (
      <kit.View track={{ current: game.get().gl.domElement }}>
        <kit.PerspectiveCamera makeDefault position={kit.EYE} fov={40} quaternion={game.get().camera.quaternion} />
        <kit.Scene level={<kit.Wall onClick={log('wall')} />} hero={<kit.Hero onClick={log('hero')} />} />
      </kit.View>
    )
    await game.show(view)
    // It mounts its children, and then its camera, in later commits.
    await kit.until(() => game.get().internal.interaction.length >= 3)
    await kit.nextFrame()
    return game.play().hueAt()
  })
  assert.is(hue, 'b')
  assert.equal(await clickAt(page, [0, 0.9, 0]), ['hero'])
  assert.equal(await clickAt(page, [4, 2, 1.65]), ['wall'])
})

/** Clicks where a point of the scene is drawn, and returns what the page's handlers logged. */
async function clickAt(page, point) {
  await page.evaluate(() => (globalThis.clicked = []))
  await page.mouse.click(...(await page.evaluate((point) => kit.game.pixelOf(point), point)))
  return page.evaluate(() => clicked)
}

test("a click passes through the hole and stops at the wall beside it, with the game's own filter too", async ({
  page,
}) => {
  await page.evaluate(async () => {
    const log = (name) => (event) => (event.stopPropagation(), clicked.push(name))
    const filter = (hits) => (globalThis.clicked?.push('filter'), hits)
    const scene = <kit.Scene level={<kit.Wall onClick={log('wall')} />} hero={<kit.Hero onClick={log('hero')} />} />
    const game = await kit.start(scene, { onCreated: ({ setEvents }) => setEvents({ filter }) })
    game.play()
    globalThis.isFilterBack = async () => (await game.show(null)).get().events.filter === filter
  })
  assert.equal((await clickAt(page, [0, 0.9, 0])).slice(-2), ['filter', 'hero'])
  assert.equal((await clickAt(page, [4, 2, 1.65])).slice(-2), ['filter', 'wall'])
  assert.ok(await page.evaluate(() => isFilterBack()))
})

test('a click through the hole reaches the floor when wall and floor are one mesh', async ({ page }) => {
  await page.evaluate(async () => {
    const { BoxGeometry } = kit.THREE
    const parts = [new BoxGeometry(12, 4, 0.3).translate(0, 2, 1.5), new BoxGeometry(12, 0.2, 12).translate(0, -0.1, 0)]
    const level = <mesh geometry={kit.mergeGeometries(parts)} onClick={({ point }) => clicked.push(point.toArray())} />
    ;(await kit.start(<kit.Scene level={level} />)).play()
  })
  const [point] = await clickAt(page, [0.7, 0, -1])
  assertClose(point, [0.7, 0, -1], 0.15, 'the point clicked')
})

test("drei's Instances are cut, and let a click through the hole", async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const log = (name) => (event) => (event.stopPropagation(), clicked.push(name))
    const level = (
      <kit.Instances limit={10}>
        <boxGeometry args={[4, 4, 0.3]} />
        <meshBasicMaterial color="red" />
        {[-4, 0, 4].map((x) => (
          <kit.Instance key={x} position={[x, 2, 1.5]} onClick={log(`wall ${x}`)} />
        ))}
      </kit.Instances>
    )
    const game = (await kit.start(<kit.Scene level={level} hero={<kit.Hero onClick={log('hero')} />} />)).play()
    return [game.hueAt(), game.hueAt([4, 2, 1.65]), game.census().occluders]
  })
  assert.equal(seen, ['b', 'r', 4])
  assert.equal(await clickAt(page, [0, 0.9, 0]), ['hero'])
  assert.equal(await clickAt(page, [4, 2, 1.65]), ['wall 4'])
})

test("with Occluders round drei's Merged, its instances are cut, and a hero inside it is not", async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const { BoxGeometry, Mesh, MeshBasicMaterial } = kit.THREE
    const wall = new Mesh(new BoxGeometry(4, 4, 0.3), new MeshBasicMaterial({ color: 'red' }))
    const level = ({ Wall }) => (
      <>
        {[-4, 0, 4].map((x) => (
          <Wall key={x} position={[x, 2, 1.5]} />
        ))}
        <kit.OcclusionTarget children={<kit.Hero />} />
      </>
    )
    const game = await kit.start(
      <kit.Occlusion caps={false}>
        <kit.Occluders children={<kit.Merged meshes={{ Wall: wall }} children={level} />} />
      </kit.Occlusion>,
    )
    return [game.play().hueAt(), game.hueAt([4, 2, 1.65])]
  })
  assert.equal(seen, ['b', 'r'])
})

test("inside drei's RenderTexture, the hole is where the hero has just been put", async ({ page }) => {
  const hues = await page.evaluate(async () => {
    const [hero, camera] = [kit.createRef(), kit.createRef()]
    let x = 0
    function Inside() {
      kit.useFrame(() => (hero.current.position.x = x))
      return <kit.Scene hero={<kit.Hero ref={hero} />} fields={{ radius: 0.05 }} />
    }
    const game = await kit.start(null)
    const { quaternion, aspect } = game.get().camera
    // A screen that just fills the view, with the same view on it.
    const height = 2 * Math.hypot(...kit.EYE) * Math.tan(Math.PI / 9)
    await game.show(
      <mesh quaternion={quaternion}>
        <planeGeometry args={[height * aspect, height]} />
        <meshBasicMaterial>
          <kit.RenderTexture attach="map" samples={0}>
            <kit.PerspectiveCamera ref={camera} makeDefault position={kit.EYE} fov={40} quaternion={quaternion} />
            <Inside />
          </kit.RenderTexture>
        </meshBasicMaterial>
      </mesh>,
    )
    await kit.until(() => camera.current)
    await kit.nextFrame()
    const atRest = game.play().hueAt()
    x = 3
    return [atRest, game.play(1).hueAt([x, 0.9, 0]), game.hueAt()]
  })
  assert.equal(hues, ['b', 'b', 'r'])
})

/** How many white pixels there are near the hero and far from it, with the hole shut and then open. */
const countWhite = (page, createLevel, argument) =>
  page.evaluate(
    async ([source, argument]) => {
      const { level, isReady } = eval(source)(argument)
      const game = await kit.start(null)
      const counts = []
      for (const trigger of ['never', 'hidden']) {
        await game.show(<kit.Scene level={level} fields={{ trigger, softness: 0, radius: 0.1 }} />)
        await kit.until(isReady)
        const hues = game.play().hues()
        const [x, y] = game.pixelOf([0, 0.9, 0])
        const distances = hues.flatMap((hue, i) =>
          hue === 'rgb' ? Math.hypot((i % 240) - x, Math.floor(i / 240) - y) : [],
        )
        counts.push({ near: distances.filter((d) => d < 20).length, far: distances.filter((d) => d > 28).length })
      }
      return counts
    },
    [String(createLevel), argument],
  )

function assertCutInTheHoleOnly([shut, open]) {
  assertAtLeast(shut.near, 20, 'the white near the hero while the hole is shut')
  assertAtLeast(shut.far, 20, 'the white far from the hero')
  assertAtMost(open.near, 0, 'the white left in the hole')
  assert.is(open.far, shut.far)
}

test("drei's Text on a wall is cut with the wall", async ({ page }) => {
  const createLevel = (font) => {
    let isSynced = false
    const text = (
      <kit.Text
        font={font}
        fontSize={1.2}
        position={[0, 2.2, 1.7]}
        onSync={() => (isSynced = true)}
        children="HHHHHHHHH"
      />
    )
    return {
      level: (
        <>
          {<kit.Wall />}
          <kit.Suspense children={text} />
        </>
      ),
      isReady: () => isSynced,
    }
  }
  assertCutInTheHoleOnly(await countWhite(page, createLevel, FONT))
})

test("drei's Edges of a wall are cut with the wall", async ({ page }) => {
  const createLevel = () => {
    const walls = [-2.4, 3.9].map((x) => (
      <kit.Wall
        key={x}
        size={[6, 4, 0.3]}
        position={[x, 2, 1.5]}
        children={<kit.Edges color="white" lineWidth={3} />}
      />
    ))
    return { level: walls, isReady: () => true }
  }
  assertCutInTheHoleOnly(await countWhite(page, createLevel))
})

test('a bad prop, or a component outside Occlusion, gets an error that names it', async ({ page, complaints }) => {
  const errors = await page.evaluate(async () => {
    const errors = []
    for (const content of [
      <kit.Occluders />,
      <kit.OcclusionTarget />,
      <kit.Probe />,
      <kit.Scene fields={{ radius: -1 }} />,
      <kit.Scene fields={{ offset: [0, 1] }} />,
      <kit.Scene traits={{ mode: 'glass' }} />,
      <kit.Scene rim="soft" />,
      <kit.Scene rimm="blend" />,
    ])
      errors.push([...new Set((await kit.start(content)).errors)].join('\n'))
    return errors
  })
  const wanted = [
    /^<Occluders> must be used inside <Occlusion>/,
    /^<OcclusionTarget> must/,
    /^useOcclusion\(\) must/,
    /radius/,
    /offset/,
    /mode/,
    /rim/,
    /rimm/,
  ]
  wanted.forEach((pattern, i) => assert.match(errors[i], pattern))
  assert.not.match(errors.join(), 'Cannot read')
  // React also logs each error that it catches.
  complaints.length = 0
})

test.run()
