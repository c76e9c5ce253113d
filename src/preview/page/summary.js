// What was converted, what is only carried as data, and which images no object uses.
/* exported summaryView */
'use strict';

/** @type {[Kind, string, string][]} */
const CONVERTED = [
    ['sprite', 'Pictures', 'Sprite'],
    ['nine-slice', '9-slices', 'sliced Sprite'],
    ['digits', 'Digit strings', 'Label with a bitmap font'],
    ['label', 'Texts', 'Label'],
    ['input', 'Inputs', 'EditBox'],
    ['animation', 'Animations', 'Sprite and Animation'],
    ['progress', 'Progress bars', 'ProgressBar'],
    ['empty', 'Objects that draw nothing', 'empty node'],
];

/** @type {[Carried, string, string][]} */
const CARRIED = [
    ['timer', 'Timers', 'the interval; the handler is yours to port'],
    ['anchor', 'Anchors and parents', 'the ids; the place is worked out once'],
    ['velocity', 'Velocities', 'vx, vy, vw and vh'],
    ['tags', 'Tags', 'tag to tag3'],
    ['data', 'Data strings', 'Data'],
    ['layout', 'Grid lists and dock panels', 'an empty node, with no layout'],
];

function summaryView() {
    return perGame((game) => {
        const objects = allObjects(game);
        const unused = unusedSheets(game);
        const cells = game.sheets.reduce((sum, sheet) => sum + sheet.count, 0);
        /** @type {[number, string][]} */
        const figures = [
            [game.layers.length, 'layers'],
            [objects.length, 'objects'],
            [game.sheets.length, 'images'],
            [cells, 'frames'],
            [game.sounds, 'sounds'],
        ];
        const converted = CONVERTED.map(([kind, what, as]) =>
            tally(
                what,
                as,
                objects.filter(({ object }) => object.kind === kind),
            ),
        );
        converted.push(
            tally(
                'Clickable objects',
                'Button',
                objects.filter(({ object }) => object.clickable && object.kind !== 'input'),
            ),
        );
        const carried = CARRIED.map(([key, what, as]) =>
            tally(
                what,
                as,
                objects.filter(({ object }) => object.carried.includes(key)),
            ),
        );
        const [carriedTitle, carriedHint] =
            game.target === '1.9'
                ? ['Left behind', 'Creator 1.9 gets no runtime, so nothing holds these.']
                : ['Carried as data', 'Cocos has no component for these, so GameabcObject holds them for your code.'];
        return [
            el(
                'div',
                'figures',
                figures.map(([count, noun]) => el('div', {}, el('strong', {}, count.toLocaleString('en')), noun)),
            ),
            el(
                'div',
                'halves',
                el(
                    'section',
                    {},
                    el('h2', {}, 'Converted'),
                    el('p', 'hint', "The game's scripts are not converted."),
                    converted,
                ),
                el(
                    'section',
                    {},
                    el('h2', {}, carriedTitle),
                    el('p', 'hint', carried.some(Boolean) ? carriedHint : 'Nothing.'),
                    carried,
                ),
            ),
            el('h2', {}, 'Images that no object uses', el('small', {}, unused.length.toLocaleString('en'))),
            el(
                'p',
                'hint',
                unused.length > 0
                    ? 'They are converted all the same, since scripts may show them.'
                    : 'Every image is in use.',
            ),
            paged(el('div', 'gallery sheets'), unused, (sheet) => sheetCard(game, sheet, 0)),
        ];
    });
}

/**
 * A count that opens into its objects.
 * @param {string} what
 * @param {string} as
 * @param {Located[]} objects
 */
function tally(what, as, objects) {
    if (objects.length === 0) return null;
    const count = el('strong', {}, objects.length.toLocaleString('en'));
    const details = el(
        'details',
        'tally',
        el('summary', {}, el('span', {}, what), el('span', 'count name', as), count),
    );
    details.addEventListener('toggle', () => details.append(paged(el('ul', 'notes'), objects, objectItem)), {
        once: true,
    });
    return details;
}
