#include "engine/check/probes.h"

#include "support/memory.h"

/* `b` is in the middle in every dialect, so what it does to both others hits an earlier handler and
 * a later one. */
#define THREE "targeted a priority 1\ntargeted b priority 2\ntargeted c priority 3\n"
#define SWALLOWER "targeted a priority 1\ntargeted b priority 2 swallow\ntargeted c priority 3\n"
#define DRAG "began 1 10 10\nmoved 1 20 20\nended 1 30 30\n"
/* A button in a row in a panel, over a floor. */
#define TREE \
    "node floor\nnode panel\nnode row in panel\ntargeted f node floor rect 0 0 99 99\ntargeted b " \
    "node row rect 0 0 50 50\n"
#define DEEP_TREE TREE "node cell in row\nnode icon in cell\ntargeted i node icon rect 0 0 50 50\n"
/* Only a swallower shows which of two is in front. */
#define TWO_CARDS \
    "node left z 1\nnode right z 2\ntargeted l node left swallow\ntargeted r node right swallow\n"
#define MANY(lines) lines lines lines lines lines lines
#define TWO_TAPS "tap 1 10 10\ntap 1 20 20\n"

const probe probes[] = {
    {RULE_ORDER, "different priorities",
     "targeted a priority 2\ntargeted b priority -1\ntargeted c priority 7\n" DRAG},
    {RULE_ORDER, "equal priorities", "targeted a\ntargeted b\ntargeted c\n" DRAG},
    {RULE_ORDER, "a crowd of equals", "repeat 40 targeted a\n" DRAG},
    {RULE_ORDER, "extreme priorities",
     "targeted a priority 2147483647\ntargeted b priority -2147483647\ntargeted c\n" DRAG},
    {RULE_ORDER, "priority changes into ties", THREE "priority a 2\npriority c 2\n" DRAG},
    {RULE_ORDER, "fingers given out of slot order",
     THREE "began 1 10 10  2 50 50\nmoved 2 51 51  1 11 11\nended 2 52 52  1 12 12\n"},
    {RULE_ORDER, "standard handlers",
     "standard s priority 1\nstandard t priority -1\ntargeted a\ntap 1 10 10  2 50 50\n"},

    {RULE_CLAIM, "a handler that declines", "targeted a decline\ntargeted b priority 1\n" DRAG},
    {RULE_CLAIM, "the edges of bounds",
     "targeted a rect 10 10 20 20\ntap 1 10 10\ntap 1 30 10\ntap 1 10 30\ntap 1 9 10\n"},
    {RULE_CLAIM, "a finger that leaves the bounds", "targeted a rect 0 0 15 15\n" DRAG},
    {RULE_CLAIM, "a priority change under a finger",
     THREE "began 1 10 10\npriority a 9\nended 1 10 10\n"},

    {RULE_SWALLOW, "a swallowed drag", SWALLOWER DRAG},
    {RULE_SWALLOW, "one of two fingers swallowed",
     "targeted a swallow rect 0 0 20 20\nstandard s\ntap 1 10 10  2 50 50\n"},
    {RULE_SWALLOW, "a swallower that removes itself", SWALLOWER "on b began remove b\n" DRAG},
    {RULE_SWALLOW, "a removed swallower above a standard handler",
     "targeted a swallow\nstandard s\nbegan 1 10 10\nremove a\nended 1 10 10\n"},

    {RULE_PAIRED, "a cancelled touch", THREE "began 1 10 10\ncancelled 1 20 20\nended 1 20 20\n"},
    {RULE_PAIRED, "absent callbacks", "targeted a only ended\ntargeted b only moved\n" DRAG},
    {RULE_PAIRED, "a targeted handler added under a finger",
     "began 1 10 10\ntargeted late\nmoved 1 20 20\nended 1 20 20\n"},
    {RULE_PAIRED, "a standard handler added under a finger",
     "began 1 10 10\nstandard late\nmoved 1 20 20\nended 1 20 20\n"},

    {RULE_REMOVED, "removal under a finger", THREE "began 1 10 10\nremove b\nended 1 10 10\n"},
    {RULE_REMOVED, "removal in began", THREE "on b began remove a\non b began remove c\n" DRAG},
    {RULE_REMOVED, "removal in moved", THREE "on b moved remove a\non b moved remove c\n" DRAG},
    {RULE_REMOVED, "remove-all in a callback", THREE "on b began remove-all\n" DRAG},

    {RULE_RELEASE, "release after removal", THREE "on b began remove b\n" DRAG "remove a\n"},
    {RULE_RELEASE, "a hook that removes and adds",
     THREE "on a release remove b\non a release targeted d\nremove a\n" DRAG},

    {RULE_DEFERRED, "adds in a callback",
     THREE "on b began targeted first\non b began targeted last priority 9\n" TWO_TAPS},
    {RULE_DEFERRED, "add, then remove",
     THREE "on b began targeted ghost\non b began remove ghost\n" TWO_TAPS},
    {RULE_DEFERRED, "remove, then add",
     THREE "on b ended remove b\non b ended targeted b priority 9\n" TWO_TAPS},
    {RULE_DEFERRED, "a duplicate add", THREE "targeted a priority 9\n" DRAG},
    {RULE_DEFERRED, "priority changes in a callback",
     THREE "on b began priority a 9\non b began priority c -9\n" TWO_TAPS},
    {RULE_DEFERRED, "a bounds change in a callback",
     THREE "on b began rect a 90 90 5 5\non b began rect c 90 90 5 5\n" TWO_TAPS},
    {RULE_DEFERRED, "an add after remove-all",
     "targeted a\non a ended remove-all\non a ended targeted b\n" TWO_TAPS},

    {RULE_SERIAL, "input from a callback", THREE "on b began tap 2 50 50\n" DRAG},
    {RULE_SERIAL, "a callback that ends its own touch", THREE "on b moved ended 1 5 5\n" DRAG},
    {RULE_SERIAL, "cancel-all from a callback", THREE "on b began cancel-all\n" DRAG},

    {RULE_SLOTS, "the lowest free slot",
     "targeted a\nbegan 7 1 1  3 2 2  5 3 3\nended 3 2 2\nbegan 9 4 4\n"},
    {RULE_SLOTS, "unknown and repeated ids",
     "targeted a\nmoved 4 1 1\nended 4 1 1\nbegan 1 1 1  1 2 2\nmoved 1 3 3  1 4 4\n"},
    {RULE_SLOTS, "more fingers than slots",
     "targeted a\nbegan 1 1 1  2 1 1  3 1 1  4 1 1  5 1 1  6 1 1  7 1 1  8 1 1  9 1 1  10 1 1"
     "  11 1 1  12 1 1\nended 1 1 1\nmoved 12 2 2\n"},
    {RULE_SLOTS, "a touch limit", "max-touches 1\ntargeted a\nbegan 1 1 1  2 2 2\nended 2 2 2\n"},
    {RULE_SLOTS, "ids that differ above 32 bits", "targeted a\ntap 1 1 1  4294967297 2 2\n"},

    {RULE_RECOVER, "a lost end", "targeted a\nbegan 1 50 50\n" DRAG},
    {RULE_RECOVER, "cancel-all", "targeted a\nbegan 1 1 1  2 2 2\nmoved 1 5 5\ncancel-all\n" DRAG},
    {RULE_RECOVER, "dispatch off under a finger",
     "targeted a\nbegan 1 1 1\ndispatch off\nended 1 1 1\ndispatch on\n" DRAG},

    {RULE_POINTS, "start, previous and current",
     "targeted a\nbegan 1 10 10\nmoved 1 20 20\nmoved 1 25 35\nended 1 30 30\n"},
    {RULE_POINTS, "a flipped viewport", "viewport 10 600 2 -2\ntargeted a\n" DRAG},
    {RULE_POINTS, "a turned viewport", "viewport 480 0 1 2 turn 90\ntargeted a\n" DRAG},
    {RULE_POINTS, "points that are not finite",
     "targeted a\nbegan 1 nan 1\nbegan 2 1 1\nmoved 2 inf 1\nended 2 nan nan\n"},

    {RULE_VISIBLE, "a hidden ancestor", TREE "hide panel\n" DRAG "show panel\n" DRAG},
    {RULE_VISIBLE, "a distant hidden ancestor", DEEP_TREE DRAG "hide panel\n" DRAG},
    {RULE_VISIBLE, "hiding under a finger", TREE "began 1 10 10\nhide row\nended 1 10 10\n"},
    {RULE_VISIBLE, "hiding from a callback", TREE "on b began hide panel\n" TWO_TAPS},
    {RULE_VISIBLE, "a move to a hidden parent", TREE "node off\nhide off\nparent row off\n" DRAG},

    {RULE_CLIP, "an ancestor's clip",
     TREE "clip panel 0 0 15 15\n" TWO_TAPS "clip panel\n" TWO_TAPS},
    {RULE_CLIP, "two clips", TREE "clip panel 0 0 15 15\nclip row 5 5 40 40\ntap 1 2 2\n" TWO_TAPS},
    {RULE_CLIP, "a distant ancestor's clip", DEEP_TREE "clip panel 0 0 15 15\n" TWO_TAPS},
    {RULE_CLIP, "a move to a parent that clips",
     TREE "node port clip 0 0 15 15\n" TWO_TAPS "parent panel port\n" TWO_TAPS},
    {RULE_CLIP, "a clip from a callback", TREE "on b began clip panel 0 0 15 15\n" TWO_TAPS},
    {RULE_CLIP, "a clip from the start",
     "node n clip 0 0 15 15\ntargeted a node n rect 0 0 50 50\n" TWO_TAPS},

    {RULE_TRANSFORM, "a parent that moves", TREE "transform panel 1 0 0 1 15 15\n" TWO_TAPS},
    {RULE_TRANSFORM, "a scaled parent of a moved node",
     TREE "transform panel .5 0 0 .5 0 0\ntransform row 1 0 0 1 30 30\n" TWO_TAPS "tap 1 45 45\n"},
    {RULE_TRANSFORM, "a turned clip",
     TREE "clip panel 0 0 20 20\ntransform panel 1 1 -1 1 40 0\ntap 1 40 20\ntap 1 24 4\n"},
    {RULE_TRANSFORM, "a mirror", TREE "transform row -1 0 0 1 15 0\n" TWO_TAPS},
    {RULE_TRANSFORM, "a scale of 0", TREE "transform panel 0 0 0 0 0 0\n" TWO_TAPS},
    {RULE_TRANSFORM, "a long scroll",
     TREE "transform panel 1 0 0 1 0 -1000000\nrect b 0 1000015 50 50\n" TWO_TAPS},
    {RULE_TRANSFORM, "a move to a parent elsewhere",
     TREE "node other transform 1 0 0 1 15 15\nparent row other\n" TWO_TAPS},
    {RULE_TRANSFORM, "a change from a callback",
     TREE "on b began transform panel 1 0 0 1 60 60\n" DRAG TWO_TAPS},
    {RULE_TRANSFORM, "conversions",
     TREE "transform panel 0 2 -2 0 90 0\nto-local row 70 30\nfrom-local row 15 10\n"},
    {RULE_TRANSFORM, "the local touch", TREE "transform row 2 0 0 2 4 4\non b moved local\n" DRAG},

    {RULE_SHAPE, "a round button", "targeted a rect 0 0 99 99 circle 50 50 50\n" TWO_TAPS},
    {RULE_SHAPE, "a shape in a scaled node",
     TREE
     "transform row .5 0 0 .5 0 0\ntargeted c node row rect 0 0 99 99 circle 40 40 9\n" TWO_TAPS},

    {RULE_PICK, "a pile", TREE "z panel 1\npick 10 10\npick 10 10 first 1\npick 70 70\n"},
    {RULE_PICK, "hidden and clipped nodes",
     TREE "clip panel 0 0 15 15\npick 20 20\nhide panel\npick 10 10\n"},
    {RULE_PICK, "from a callback", TREE "on b began remove f\non b began pick 10 10\n" DRAG},

    {RULE_CROSSING, "a hover that comes and goes",
     "targeted a rect 0 0 15 15\nwatch a hovers\nhover 1 10 10\nhover 1 20 20\nhover 1 10 10\ngone "
     "1\n"},
    {RULE_CROSSING, "a drag out of a watcher, and a tap on it",
     "targeted a rect 0 0 15 15\nwatch a touches\n" DRAG TWO_TAPS},

    {RULE_STRAY, "a finger that slides in", "targeted a rect 15 15 50 50\n" DRAG},
    {RULE_STRAY, "a decliner of a touch that is cancelled",
     "targeted a decline\ntargeted b priority 1\nbegan 1 10 10\ncancelled 1 10 10\n"},
    {RULE_STRAY, "a finger that follows a cancelled one",
     "targeted a rect 0 0 15 15\nbegan 1 10 10\ncancelled 1 10 10\nbegan 1 20 20\nmoved 1 30 "
     "30\nended 1 30 30\n"},
    {RULE_STRAY, "a handler that is cancelled alone",
     THREE "began 1 10 10\ncancel b\nmoved 1 20 20\nended 1 20 20\n"},
    {RULE_STRAY, "a finger on each of two handlers",
     "targeted a rect 0 0 40 40\ntargeted b rect 50 0 40 40\nbegan 1 10 10\nbegan 2 60 10\nmoved 2 "
     "70 20\nended 1 10 10\nended 2 70 20\n"},
    {RULE_STRAY, "a handler that takes another's place",
     "targeted a rect 0 0 50 50\nbegan 1 10 10\nremove a\ntargeted b rect 0 0 50 50\nmoved 1 20 "
     "20\nended 1 20 20\n"},

    {RULE_DESTROYED, "an ancestor, under a finger",
     TREE "began 1 10 10\nremove-node panel\nmoved 1 20 20\nended 1 20 20\n" DRAG},
    {RULE_DESTROYED, "an ancestor, in began", TREE "on b began remove-node panel\n" DRAG DRAG},
    {RULE_DESTROYED, "an ancestor, in moved", TREE "on b moved remove-node panel\n" DRAG DRAG},
    {RULE_DESTROYED, "its own node, in ended", TREE "on b ended remove-node row\n" DRAG DRAG},
    {RULE_DESTROYED, "a distant ancestor, in moved",
     DEEP_TREE "on i moved remove-node panel\n" DRAG DRAG},
    {RULE_DESTROYED, "a new parent, from a callback",
     TREE "node other\non b began parent row other\n" DRAG "remove-node other\n" DRAG},
    {RULE_DESTROYED, "a new parent",
     TREE "node other\nparent row other\nremove-node panel\n" DRAG "remove-node other\n" DRAG},

    {RULE_BOUNDS, "a tap on each side",
     "targeted a rect 20 20 20 20\ntap 1 15 30\ntap 1 45 30\ntap 1 30 15\ntap 1 30 45\n"},
    {RULE_BOUNDS, "bounds that move",
     "targeted a rect 0 0 15 15\n" TWO_TAPS "rect a 15 15 15 15\n" TWO_TAPS},

    {RULE_FROZEN, "the front of a pile",
     "targeted a priority 2 swallow\ntargeted b priority 1 swallow\ntargeted c priority 3 "
     "swallow\n" DRAG "priority c 0\n" DRAG},
    {RULE_FROZEN, "a swallower that is removed under a finger",
     "targeted a swallow rect 0 0 15 15\ntargeted b rect 15 15 50 50\nbegan 1 10 10\nremove "
     "a\nended 1 10 10\n" TWO_TAPS},
    {RULE_FROZEN, "a change of z", TWO_CARDS DRAG "z left 3\n" DRAG "z left 0\n" DRAG},
    {RULE_FROZEN, "a change of z from a callback", TWO_CARDS "on r began z left 3\n" TWO_TAPS},

    {RULE_FINGERS, "many cancels", "targeted a\n" MANY("began 1 10 10\ncancelled 1 10 10\n")},
    {RULE_FINGERS, "many taps on nothing", "repeat 70 tap 1 10 10\n"},
    {RULE_FINGERS, "many lost ends", "targeted a\nrepeat 70 began 1 10 10\n"},

    {RULE_LEAK, "handlers that come and go", THREE DRAG "remove a\non b began remove b\n" DRAG},
};

const size_t probe_count = COUNT_OF(probes);
