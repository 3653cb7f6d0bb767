interface TimerExtension {
  readonly TIME_ELAPSED_EXT: number
  readonly GPU_DISJOINT_EXT: number
}

/** Updates. A result that has not come after so many is given up. */
const LONGEST_WAIT = 20

export const nextFrame = () => new Promise(requestAnimationFrame)

/** Times draws on the GPU itself. Many browsers have no such timer, and it then gives no times. */
export class GpuTimer {
  private readonly extension: TimerExtension | null
  private readonly queries: WebGLQuery[] = []

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.extension = gl.getExtension('EXT_disjoint_timer_query_webgl2')
  }

  readonly time = (draw: () => void): void => {
    const { gl, extension } = this
    if (!extension) return draw()
    this.queries.push(gl.createQuery())
    gl.beginQuery(extension.TIME_ELAPSED_EXT, this.queries.at(-1)!)
    draw()
    gl.endQuery(extension.TIME_ELAPSED_EXT)
  }

  /** The milliseconds of each draw since the last call, or none if something disturbed the GPU's clock. */
  async collect(): Promise<number[]> {
    const { gl, extension } = this
    const queries = this.queries.splice(0)
    const areReady = () => queries.every((query) => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE))
    for (let wait = 0; wait < LONGEST_WAIT && !areReady(); wait++) await nextFrame()
    const isSound = extension && areReady() && !gl.getParameter(extension.GPU_DISJOINT_EXT)
    const times = isSound ? queries.map((query) => gl.getQueryParameter(query, gl.QUERY_RESULT) / 1e6) : []
    for (const query of queries) gl.deleteQuery(query)
    return times
  }
}
