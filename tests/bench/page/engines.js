// Each engine loads and gives a function from a sample to its raw score. The times include tokenising.
const WIDTH = 384;

async function rehearse(backend) {
  const { Grader } = await import("./lib/index.js");
  const grader = await Grader.load({ modelUrl: "model/", languages: ["en", "de"], backend });
  if (grader.device.backend !== backend) throw new Error(`${backend} is not in use: ${grader.device.reason}`);
  const questions = new Map();
  return async ({ question, keyPoints, answer }) => {
    const written = keyPoints.map((text) => `${text} (1 P)`).join("\n");
    if (!questions.has(written)) questions.set(written, await grader.question(question, [written]));
    return (await grader.grade(questions.get(written), answer)).score;
  };
}

/** From the Cache API, as transformers.js does on a repeat visit. */
async function cached(url) {
  const cache = await caches.open("peer");
  if (!(await cache.match(url))) await cache.add(url);
  return cache.match(url);
}

async function onnxruntime(backend, weights) {
  const bytes = async (name) => (await cached(`peer/${name}`)).arrayBuffer();
  const [ort, { Tokenizer }, description, model, words, positions] = await Promise.all([
    import(backend === "webgpu" ? "./ort/ort.webgpu.min.mjs" : "./ort/ort.wasm.min.mjs"),
    import("./tokenizers/tokenizers.min.mjs"),
    cached("peer/tokenizer.json").then((response) => response.json()),
    bytes(`${weights}.onnx`),
    ...["words", "positions"].map(async (table) => new Float16Array(await bytes(`${table}.f16`))),
  ]);
  ort.env.wasm.numThreads = 1;
  const tokenizer = new Tokenizer(description, {});
  const session = await ort.InferenceSession.create(model, {
    executionProviders: [backend === "webgpu" ? "webgpu" : "wasm"],
  });
  const encode = (text) => tokenizer.encode(text, { add_special_tokens: false }).ids;
  return async ({ question, keyPoints, answer }) => {
    const ids = [0, ...encode(question), 2, ...encode(answer), 2, ...keyPoints.flatMap(encode), 2];
    const embedded = new Float32Array(ids.length * WIDTH);
    for (let at = 0; at < embedded.length; at += 1) {
      embedded[at] = words[ids[Math.floor(at / WIDTH)] * WIDTH + (at % WIDTH)] + positions[at];
    }
    const { logits } = await session.run({ embedded: new ort.Tensor(embedded, [1, ids.length, WIDTH]) });
    return 1 / (1 + Math.exp(-logits.data[0]));
  };
}

let grade;

/** Milliseconds from opening the page to the first grade. */
globalThis.start = async ({ engine, backend, weights }, sample) => {
  grade = await (engine === "rehearse" ? rehearse(backend) : onnxruntime(backend, weights));
  await grade(sample);
  return performance.now();
};

globalThis.time = async (samples) => {
  const results = [];
  for (const sample of samples) {
    const started = performance.now();
    const score = await grade(sample);
    results.push({ score, milliseconds: performance.now() - started });
  }
  return results;
};
