// Why each handler did or did not get a touch: the library's verdicts from just before it landed,
// set against the callbacks that came.

const OBSTACLES = {
    "disabled": () => "Dispatch was off.",
    "hidden": node => `The node ${node} was hidden.`,
    "blocked": node => `The modal ${node} blocked it.`,
    "clipped": node => `The point lay outside the clip of ${node}.`,
    "collapsed": node => `The transform of ${node} left the point no place.`,
    "off-shape": () => "The point was off its shape.",
    "outside": () => "The point lay outside its bounds.",
};

function reasonOfHearer(heard, handler) {
    const [began, last] = [heard[0].event, heard.at(-1)];
    if (began.hook !== "began") {
        return {tone: "called", text: `It got ${last.event.hook} at line ${last.line}, with no began.`};
    }
    if (!began.claimed && !handler?.standard) {
        return {tone: "called", text: "It was offered the touch, and declined it."};
    }
    const took = handler?.standard ? "It heard the touch."
               : handler?.swallow ? "It claimed the touch, and swallowed it." : "It claimed the touch.";
    const cause = last.cause ? `, after: ${last.cause.call.join(" ")}` : "";
    const fate = last.event.hook === "began" ? "" : ` It got ${last.event.hook} at line ${last.line}${cause}.`;
    return {tone: last.event.hook === "cancelled" ? "called" : "holds", text: took + fate};
}

const hasWon = ({event}) => !event.hook.endsWith("pressed");

function reasonOfRecogniser(name, told, isDown) {
    const own = told.filter(({event}) => event.name === name), won = own.filter(hasWon);
    const winner = told.find(hasWon)?.event.name, unpressed = own.find(({event}) => event.hook === "unpressed");
    if (won.length) {
        const text = won.map(({event: {hook}, line}) =>
            `It ${hook.endsWith("tap") ? `recognised a ${hook}` : hook === "began" ? "won the touch, and began"
                  : hook === "ended" ? "ended" : "was cancelled"} at line ${line}.`).join(" ");
        return {tone: won.at(-1).event.hook === "cancelled" ? "called" : "holds", text};
    }
    const press = unpressed ? `It was pressed until line ${unpressed.line}. ` : own.length ? "It is pressed. " : "";
    return {tone: own.length ? "called" : "quiet",
            text: press + (winner ? `It lost the touch to ${winner}.` : isDown && !unpressed ? "It competes for the touch."
                                  : "It has not recognised its gesture.")};
}

// `scene` is as it was when the stroke began, and `now` is the step that is shown.
function reasonsFor(stroke, scene, now, sought) {
    const heardBy = new Map();
    for (const one of stroke.heard.filter(({step}) => step <= now)) {
        heardBy.has(one.event.name) || heardBy.set(one.event.name, []);
        heardBy.get(one.event.name).push(one);
    }
    const verdicts = new Map(stroke.landing?.verdicts.map(verdict => [verdict.name, verdict]));
    for (const name of heardBy.keys()) {
        verdicts.has(name) || verdicts.set(name, {name});
    }
    const outsiders = stroke.landing ? scene.registered().filter(({name}) => !verdicts.has(name)) : [];
    const named = outsiders.filter(({name}) => sought && name.includes(sought));
    const offShape = new Set(stroke.command.events.filter(event => event.shape && !event.holds)
                                                  .map(event => event.shape));
    const {events} = stroke.command;
    let taker = null;
    const rows = [...verdicts.values(), ...named.map(({name}) => ({name, reach: "outside"}))]
        .map(({name, reach, cause}) => {
            const handler = scene.handlers.get(name), heard = heardBy.get(name);
            if (heard) {
                const takes = events.some(({call}) => call?.[0] === "steal" && call[1] === name) ||
                    events[events.indexOf(heard[0].event) + 1]?.call?.[0] === "swallow";
                taker ??= heard[0].event.claimed && (handler?.swallow || takes) ? name : null;
                return {name, ...reasonOfHearer(heard, handler)};
            }
            if (handler?.kind === "gesture" && !(reach in OBSTACLES) && !offShape.has(name) && !taker) {
                return {name, ...reasonOfRecogniser(name, stroke.gestures.filter(({step}) => step <= now), stroke.last > now)};
            }
            const text = OBSTACLES[reach]?.(cause) ??
                (offShape.has(name) ? OBSTACLES["off-shape"]()
                 : taker ? `${taker} swallowed the touch first.`
                 : handler?.only && !handler.began ? "It has no began callback."
                 : "It was in reach when the finger landed, but was not called.");
            return {name, text, tone: "quiet", isFar: reach in OBSTACLES};
        });
    return {rows: rows.filter(({name}) => name.includes(sought)).sort((a, b) => Boolean(a.isFar) - Boolean(b.isFar)),
            outsiders: sought ? 0 : outsiders.length};
}
