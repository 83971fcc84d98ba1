// Reads an account (account.h) into commands, each with the events that it caused.

const GESTURE_HOOKS = ["began", "ended", "cancelled", "tap", "double-tap", "pressed", "unpressed"];
const pointOf = text => text.split(",").map(Number);

function readAccount(text) {
    const commands = [], faults = [], openCalls = [], openCallbacks = [];
    let command = null, landing = null;
    for (const line of text.split("\n")) {
        const words = line.split(/ +/), after = count => words.slice(count).join(" ");
        const inner = openCallbacks.length > 0;
        if (words[0] === "#step") {
            command = {line: Number(words[1]), text: after(2), op: words[2], events: [], fingers: [],
                       landings: []};
            commands.push(command);
            landing = null;
        } else if (words[0] === "#why") {
            command.landings.push(landing = {finger: words[1], place: words[2], verdicts: []});
        } else if (words[0] === "#call") {
            landing = null;
            openCalls.push({call: words.slice(1), inner});
            command.events.push(openCalls.at(-1));
        } else if (words[0] === "#return") {
            openCalls.pop().refusal = words[1] === "ok" ? "" : after(1);
        } else if (words[0] === "#finger") {
            command.fingers.push({action: words[1], finger: words[2], place: words[3],
                                  time: BigInt(words[4])});
        } else if (words[0] === "#shape") {
            command.events.push({shape: words[1], holds: words[2] === "yes"});
        } else if (words[0] === "#leave") {
            (openCallbacks.pop() ?? {}).claimed = words[1] === "yes";
        } else if (words[0] === "#fault") {
            faults.push({line: Number(words[1]) || (command?.line ?? 0), text: after(2)});
        } else if (words[1] === "why") {
            landing?.verdicts.push({name: words[0], reach: words[2], cause: words[3]});
        } else if (words.length > 1) {
            const touches = words.slice(2).map(word => /^(\d+)@(.*)/.exec(word)).filter(Boolean);
            openCallbacks.push({name: words[0], hook: words[1], text: line, inner,
                                touches: touches.map(([, slot, place]) => ({slot, place}))});
            command.events.push(openCallbacks.at(-1));
        }
    }
    return {commands, faults};
}

// A step is a command that feeds input, causes a callback or has a fault, with the quiet ones
// before it. `actual` is what the chosen engine made of it, and `guide` what the library did.
function gatherSteps(guide, actual) {
    const steps = [], faulty = new Set(actual.faults.map(fault => fault.line));
    let before = [], inSnapshot = false;
    const commands = guide.commands.slice(0, actual.commands.length);
    commands.forEach((command, index) => {
        const done = actual.commands[index];
        inSnapshot = command.op === "snapshot" ? command.text.endsWith("begin") : inSnapshot;
        const isLively = command.fingers.length > 0 ||
            done.events.some(event => event.name && event.hook !== "release");
        if ((isLively && !inSnapshot) || faulty.has(command.line) || index === commands.length - 1) {
            steps.push({index: steps.length, before, guide: command, actual: done});
            before = [];
        } else {
            before.push(command);
        }
    });
    return steps;
}

const CANCELLING_CALLS =
    /^(steal|hide|modal|end-modal|parent|cancel.*|dispatch|touch|live|began|.*-scene|remove-layer)$/;

// Follows each finger from down to up, and tells each step which strokes it touches.
function gatherStrokes(steps) {
    const strokes = [], down = new Map(), bySlot = new Map();
    const lift = (stroke, step) => {
        stroke.last = step.index;
        down.delete(stroke.finger);
    };
    // A recogniser's callback names no finger. It is for those in its reach that are down or have just
    // lifted, or else, as after a timer, for the latest.
    const strokesOfGesture = ({name, hook}, step) => {
        const reaches = stroke => stroke.landing?.verdicts.some(one => one.name === name && ["offered", "behind"].includes(one.reach));
        const present = [...new Set([...down.values(), ...step.strokes])].filter(reaches);
        return !GESTURE_HOOKS.includes(hook) ? [] : present.length ? present : strokes.slice(-8).filter(reaches).slice(-1);
    };
    for (const step of steps) {
        step.strokes = new Set();
        const landedAt = new Map();
        for (const command of [...step.before, step.guide]) {
            for (const {action, finger, place, time} of command.fingers) {
                if (action === "began") {
                    down.has(finger) && lift(down.get(finger), step);
                    const taken = new Set([...down.values()].map(stroke => stroke.lane));
                    let lane = 0;
                    while (taken.has(lane)) lane++;
                    const landing = command.landings.find(one => one.finger === finger);
                    strokes.push({finger, lane, place, landing, command, first: step.index,
                                  last: Infinity, points: [], heard: [], gestures: []});
                    down.set(finger, strokes.at(-1));
                    landedAt.set(place, strokes.at(-1));
                }
                const stroke = down.get(finger);
                step.time = time;
                if (action === "hover") {
                    step.hover = pointOf(place);
                } else if (stroke && action !== "gone" && action !== "live") {
                    stroke.points.push({step: step.index, at: pointOf(place)});
                    step.strokes.add(stroke);
                    (action === "ended" || action === "cancelled") && lift(stroke, step);
                }
            }
            const done = command === step.guide ? step.actual : command;
            let cause; // of any cancel: the latest call of a kind that cancels
            for (const event of done.events) {
                cause = event.call && !event.refusal && CANCELLING_CALLS.test(event.call[0])
                            ? event
                            : cause;
                for (const stroke of event.touches?.length === 0 ? strokesOfGesture(event, step) : []) {
                    stroke.gestures.push({event, step: step.index, line: command.line});
                    step.strokes.add(stroke);
                }
                for (const {slot, place} of event.touches ?? []) {
                    if (event.hook === "began") {
                        bySlot.set(slot, landedAt.get(place));
                    }
                    const stroke = bySlot.get(slot);
                    if (stroke && ["began", "ended", "cancelled"].includes(event.hook)) {
                        stroke.heard.push({
                            event,
                            step: step.index,
                            line: command.line,
                            cause: event.hook === "cancelled" ? cause : undefined
                        });
                        step.strokes.add(stroke);
                    }
                }
            }
            if (command.events.some(({call}) => /^(cancel-all|dispatch,off)/.test(call))) {
                down.forEach(stroke => lift(stroke, step));
            }
        }
    }
    return strokes;
}
