// The controls, and what they show.

const MOST_ROWS = 200, MOST_FINGERS = 64;
const part = id => document.getElementById(id);
const guide = readAccount(part("guide").textContent);
const actual = part("actual") ? readAccount(part("actual").textContent) : guide;
const steps = gatherSteps(guide, actual), strokes = gatherStrokes(steps);
const isTimed = guide.commands.some(({op}) => op === "clock" || op === "wait");
const ticksPerSecond = Number(guide.commands.findLast(({op}) => op === "timing")?.text
                                   .match(/ticks-per-second (\d+)/)?.[1] ?? 1e6);
const firstTime = steps.find(step => step.time !== undefined)?.time;
const camera = {x: 0, y: 0, scale: 1};
let now = 0, timer = null;

function element(tag, text, className = "") {
    return Object.assign(document.createElement(tag), {textContent: text, className});
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : noun.endsWith("ch") ? "es" : "s"}`;
const secondsOf = step => isTimed && step.time !== undefined ? Number(step.time - firstTime) / ticksPerSecond : null;

// Returns a function that gives the scene as a step's command found it. Going forwards is cheap.
function sceneCursor() {
    let scene, reached = Infinity;
    return index => {
        if (index < reached) {
            [scene, reached] = [new Scene(), -1];
        }
        for (; reached < index; reached++) {
            reached >= 0 && scene.apply(steps[reached].guide);
            steps[reached + 1].before.forEach(command => scene.apply(command));
        }
        return scene;
    };
}
const sceneAt = sceneCursor(), sceneAtLanding = sceneCursor();

// ---- The picture ----

function fit() {
    const touched = boxAround(strokes.flatMap(stroke => stroke.points.map(({at}) => at)));
    const reach = Math.max(1000, touched[2] - touched[0], touched[3] - touched[1]);
    const near = touched.map((edge, at) => isEmpty(touched) ? -edge : edge + (at < 2 ? -reach : reach));
    const boxes = [touched, ...sceneAt(now).figures().map(figure => overlap(shownBox(figure), near))];
    const all = boxAround(boxes.filter(box => !isEmpty(box)).flatMap(box => [box.slice(0, 2), box.slice(2)]));
    const [left, top, right, bottom] = isEmpty(all) ? [0, 0, 100, 100] : all;
    const {clientWidth, clientHeight} = part("scene");
    camera.x = (left + right) / 2;
    camera.y = (top + bottom) / 2;
    camera.scale = Math.min((clientWidth - 48) / Math.max(right - left, 1e-6),
                            (clientHeight - 48) / Math.max(bottom - top, 1e-6));
    camera.scale = right > left || bottom > top ? camera.scale : 4;
}

function tonesAt(step) {
    const tones = new Map(step.actual.events.filter(event => event.name).map(event => [event.name, "warning"]));
    for (const stroke of strokes.filter(({first, last}) => first <= now && now <= last)) {
        const holds = new Map();
        for (const {event, step: index} of stroke.heard) {
            if (index < now || (index === now && event.hook !== "ended")) {
                holds.set(event.name, event.claimed);
            }
        }
        for (const {event} of stroke.gestures.filter(({step: index}) => index <= now)) {
            holds.set(event.name, !["cancelled", "unpressed"].includes(event.hook));
        }
        holds.forEach((claimed, name) => claimed && tones.set(name, "good"));
    }
    return tones;
}

function drawScene() {
    const picture = new Picture(part("scene"), camera), tones = tonesAt(steps[now]);
    const figures = sceneAt(now).figures();
    figures.forEach(figure => tones.has(figure.name) || picture.figure(figure));
    figures.forEach(figure => tones.has(figure.name) && picture.figure(figure, tones.get(figure.name)));
    const begun = strokes.filter(({first}) => first <= now), showsAll = part("all-paths").checked;
    for (const stroke of showsAll ? strokes : begun.filter((one, at) => one.last >= now || at >= begun.length - 5)) {
        const isCurrent = stroke.first <= now && now <= stroke.last;
        const points = stroke.points.filter(({step}) => !isCurrent || step <= now);
        picture.stroke(stroke, points.map(({at}) => at), isCurrent);
    }
    if (steps[now].hover) {
        picture.pen.strokeStyle = colour("ink");
        picture.dot(steps[now].hover, 5);
    }
}

function drawLanes() {
    const pen = contextOf(part("lanes")), {clientWidth: width, clientHeight: height} = part("lanes");
    const xOf = index => Math.min(index, steps.length - 1) / Math.max(steps.length - 1, 1) * (width - 3);
    const pitch = Math.min(12, height / strokes.reduce((most, {lane}) => Math.max(most, lane + 1), 1));
    const inks = [0, 1, 2, 3].map(lane => fingerColour({lane}));
    for (const {lane, first, last} of strokes) {
        pen.fillStyle = inks[lane % 4];
        pen.fillRect(xOf(first), height - (lane + 1) * pitch, xOf(last) - xOf(first) + 3, pitch * 0.75);
    }
    for (const [index, ink] of [...actual.faults.map(({line}) => [stepOfLine(line), "bad"]), [now, "ink"]]) {
        pen.fillStyle = colour(ink);
        pen.fillRect(xOf(index), 0, 3, height);
    }
}

// ---- The words ----

function fill(list, items, tag) {
    const more = items.length - MOST_ROWS;
    list.replaceChildren(...items.slice(0, MOST_ROWS).map(make => make()),
                         ...more > 0 ? [element(tag, `and ${more} more`, "quiet")] : []);
    return list;
}

function eventText(event) {
    if (event.call) {
        const refusal = event.call[0] === "hand-on" ? ", which no other pan takes" : `, refused: ${event.refusal}`;
        return `calls ${event.call.join(" ")}${event.refusal ? refusal : ""}`;
    }
    if (event.shape) {
        return `${event.shape} shape: ${event.holds ? "yes" : "no"}`;
    }
    const handler = sceneAt(now).handlers.get(event.name);
    const answers = event.hook === "began" && !handler?.standard && handler?.kind !== "gesture";
    return event.text + (answers && "claimed" in event ? (event.claimed ? ": claims" : ": declines") : "");
}

function showEvents(step) {
    const events = step.actual.events.filter((event, at, all) =>
        event.call ? event.inner || event.refusal : event.hook !== "release" || all[at + 1]?.inner);
    const items = events.map(event => () => element("li", eventText(event), event.inner ? "inner" : ""));
    const faults = actual.faults.filter(({line}) => stepOfLine(line) === now);
    fill(part("events"), items.length ? items : [() => element("li", "No callback.", "quiet")], "li")
        .append(...faults.map(({text}) => element("li", text, "bad")));
}

function showReasons(step) {
    const blocks = [...step.strokes].slice(-MOST_FINGERS).flatMap(stroke => {
        const {rows, outsiders} = reasonsFor(stroke, sceneAtLanding(stroke.first), now, part("sought").value.trim());
        const title = element("h4", `Finger ${stroke.finger.replace(/^0:/, "").replace(/(.*):(.*)/, "$2 of device $1")} landed at ${stroke.place}, in line ${stroke.command.line}`);
        title.style.color = fingerColour(stroke);
        const table = fill(document.createElement("table"), rows.map(({name, text, tone}) => () => {
            const row = element("tr", "", tone);
            row.append(element("td", name), element("td", text));
            return row;
        }), "tr");
        const note = outsiders ? `The point lay outside the bounds of ${counted(outsiders, "other handler")}.`
                   : rows.length ? "" : "No such handler was registered then.";
        return [title, table, element("p", note)];
    });
    if (step.strokes.size > MOST_FINGERS) {
        blocks.unshift(element(
            "p", `These are the last ${MOST_FINGERS} of ${counted(step.strokes.size, "touch")}.`));
    }
    part("reasons").replaceChildren(...blocks.length ? blocks : [element("p", "This step has no finger that is down.")]);
}

function show(index) {
    now = Math.max(0, Math.min(index, steps.length - 1));
    const step = steps[now], seconds = secondsOf(step);
    const before = step.before.filter(({op, text}) => !["clock", "sample", "snapshot", "wait"].includes(op) && !text.includes(" briefly "));
    part("place").textContent = `Step ${now + 1} of ${steps.length}, line ${step.guide.line}` +
        (seconds === null ? "" : `, at ${seconds.toFixed(3)}\u00a0s`);
    part("command").replaceChildren(
        element("span", (before.length > 4 ? `(${before.length - 4} more lines)\n` : "") +
                        before.slice(-4).map(({text}) => `${text}\n`).join(""), "quiet"),
        element("b", step.guide.text));
    part("slider").value = now;
    part("previous").disabled = part("previous-touch").disabled = now === 0;
    part("next").disabled = part("next-touch").disabled = now === steps.length - 1;
    showEvents(step);
    showReasons(step);
    drawScene();
    drawLanes();
}

// ---- The controls ----

function stepOfLine(line) {
    const exact = steps.findIndex(step => step.guide.line >= line);
    return exact < 0 ? steps.length - 1 : exact;
}

function play(isOn) {
    clearTimeout(timer);
    timer = null;
    if (isOn && now < steps.length - 1) {
        const gap = isTimed ? 1000 * (secondsOf(steps[now + 1]) - secondsOf(steps[now])) : 300;
        timer = setTimeout(() => {
            show(now + 1);
            play(true);
        }, Math.min(gap, 700));
    }
    part("play").textContent = timer ? "Pause" : "Play";
}

function listen() {
    const moves = {
        "previous": () => show(now - 1),
        "next": () => show(now + 1),
        "previous-touch": () => show(strokes.findLast(({first}) => first < now)?.first ?? 0),
        "next-touch": () => show(strokes.find(({first}) => first > now)?.first ?? Infinity),
        "play": () => play(!timer),
        "fit": () => (fit(), drawScene()),
    };
    const keys = {"ArrowLeft": "previous", "ArrowRight": "next", "PageUp": "previous-touch",
                  "PageDown": "next-touch", " ": "play"};
    Object.entries(moves).forEach(([id, move]) => part(id).onclick = move);
    addEventListener("keydown", event => {
        const isControls = event.target === part("sought") || (event.key === " " && event.target !== document.body);
        if (keys[event.key] && !isControls && !event.altKey) {
            event.preventDefault();
            moves[keys[event.key]]();
        }
    });
    part("slider").max = steps.length - 1;
    part("slider").oninput = ({target}) => show(Number(target.value));
    part("lanes").onclick = ({offsetX, target}) => show(Math.round(offsetX / target.clientWidth * (steps.length - 1)));
    part("sought").oninput = () => showReasons(steps[now]);
    part("all-paths").onchange = drawScene;
    part("scene").onpointermove = ({buttons, movementX, movementY}) => {
        if (buttons) {
            camera.x -= movementX / camera.scale;
            camera.y -= movementY / camera.scale;
            drawScene();
        }
    };
    part("scene").onwheel = event => {
        const {offsetX, offsetY, deltaY, target} = event, factor = Math.exp(-deltaY / 500);
        event.preventDefault();
        camera.x += (offsetX - target.clientWidth / 2) / camera.scale * (1 - 1 / factor);
        camera.y += (offsetY - target.clientHeight / 2) / camera.scale * (1 - 1 / factor);
        camera.scale *= factor;
        drawScene();
    };
    addEventListener("resize", () => (fit(), show(now)));
    addEventListener("hashchange", () => show(firstStep()));
    matchMedia("(prefers-color-scheme: dark)").onchange = () => show(now);
}

function firstStep() {
    return stepOfLine(Number(location.hash.slice(1)) || (actual.faults[0]?.line ?? 0));
}

part("file").textContent = document.title.replace(/^.*?: /, "");
const callbacks = steps.reduce((sum, step) => sum + step.actual.events.filter(event => event.name && event.hook !== "release").length, 0);
const duration = secondsOf(steps.findLast(step => step.time !== undefined) ?? {});
part("summary").textContent = `${counted(strokes.length, "touch")} and ${counted(callbacks, "callback")}` +
    `${duration === null ? "" : ` in ${duration.toFixed(2)} s`}. ${actual.faults.length ? "" : "No rule was broken."}`;
part("faults").append(...actual.faults.map(({line, text}) =>
    Object.assign(element("button", `Line ${line}: ${text}`), {onclick: () => show(stepOfLine(line))})));
if (steps.length) {
    now = firstStep();
    listen();
    fit();
    show(now);
} else {
    part("place").textContent = "The scenario has no commands.";
}
