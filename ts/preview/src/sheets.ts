// The game's images, their cells, and the objects that use them.

import type { GameCard, SheetCard } from '../../types/rust.ts';
import { type Located, allObjects } from './data.ts';
import { badge, counted, el, paged, section, svgEl } from './dom.ts';
import { objectItem, perGame } from './items.ts';
import { sheetLink } from './links.ts';

/** The longer side of a cell's picture, in pixels. */
const LARGEST_CELL = 160;

function usersByImage(game: GameCard): Map<number, Located[]> {
    const users = new Map<number, Located[]>(game.sheets.map((sheet) => [sheet.id, []]));
    for (const user of allObjects(game)) users.get(user.object.image)?.push(user);
    return users;
}

export function unusedSheets(game: GameCard): SheetCard[] {
    const users = usersByImage(game);
    return game.sheets.filter((sheet) => users.get(sheet.id)?.length === 0);
}

export function sheetGallery(game: GameCard, sheets: SheetCard[]): HTMLElement {
    const users = usersByImage(game);
    return paged(el('div', 'gallery sheets'), sheets, (sheet) => {
        const count = users.get(sheet.id)?.length ?? 0;
        const image =
            sheet.link === null ? 'The file is missing' : el('img', { loading: 'lazy', alt: '', src: sheet.link });
        const cells = el('span', 'count name', `${counted(sheet.count, 'cell')}, ${sheet.cell.join(' × ')}`);
        return el(
            'a',
            { className: 'card', href: sheetLink(game, sheet.id) },
            el('div', 'frame', image),
            el('div', 'caption', el('span', 'id', String(sheet.id)), el('span', 'name', sheet.name || sheet.file)),
            el(
                'div',
                'caption',
                cells,
                count === 0 ? badge('plain', 'unused') : el('span', 'count', counted(count, 'user')),
            ),
        );
    });
}

export function sheetsView(): HTMLElement {
    return perGame((game) => [sheetGallery(game, game.sheets)]);
}

/** With `chosen`, from 0, only the users of that cell are listed. */
export function sheetView(game: GameCard, sheet: SheetCard, chosen: number | null): HTMLElement {
    const users = usersByImage(game).get(sheet.id) ?? [];
    const usersOf = (cell: number): Located[] => users.filter(({ object }) => object.cell === cell);
    const cellCard = (cell: number): HTMLElement => {
        const count = usersOf(cell).length;
        const use = count > 0 && el('span', 'count', counted(count, 'user'));
        const href = sheetLink(game, sheet.id, cell === chosen ? null : cell);
        return el(
            'a',
            { className: 'card', href, ariaCurrent: cell === chosen ? 'true' : null },
            el('div', 'frame', cellPicture(sheet, cell)),
            el('div', 'caption', el('span', 'id name', String(cell + 1)), use),
        );
    };
    const facts = `image ${sheet.id} · ${sheet.file} · ${counted(sheet.count, 'cell')} of ${sheet.cell.join(' × ')}`;
    const unused = 'No object uses it, though a script may.';
    return el(
        'div',
        'page',
        el('h1', {}, sheet.name || sheet.file, el('small', {}, facts)),
        paged(el('div', 'cells'), [...Array(sheet.count).keys()], cellCard),
        chosen === null
            ? section('Users', users, objectItem, unused)
            : el('div', { id: 'chosen' }, section(`Users of cell ${chosen + 1}`, usersOf(chosen), objectItem, unused)),
    );
}

function cellPicture(sheet: SheetCard, cell: number): SVGSVGElement {
    const [width, height] = sheet.cell;
    const scale = Math.min(1, (sheet.count === 1 ? 4 * LARGEST_CELL : LARGEST_CELL) / Math.max(width, height));
    const viewBox = [(cell % sheet.columns) * width, Math.floor(cell / sheet.columns) * height, width, height];
    const picture = svgEl('svg', { viewBox: viewBox.join(' '), width: width * scale, height: height * scale });
    if (sheet.link !== null) picture.append(svgEl('image', { href: sheet.link }));
    return picture;
}
