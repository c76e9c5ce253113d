// What a player fetches, and when.

import type { ByteTally, Delivery, LoadStage, PartSize, PictureSize } from '../../types/rust.ts';
import { loadSizes, overview } from './data.ts';
import { el, emptyView, section } from './dom.ts';
import { sheetLink } from './links.ts';

const COLUMNS = ['total', 'pictures', 'sounds', 'scripts', 'other'] as const;
const STAGES: Record<LoadStage, string> = { boot: 'at boot', start: 'to start', 'on-demand': 'on demand' };
const BUNDLES: Record<Exclude<Delivery, 'main'>, string> = {
    local: 'local bundle',
    subpackage: 'subpackage',
    remote: 'remote bundle',
};
const LARGEST = 20;

export async function sizeView(): Promise<HTMLElement> {
    const measured = await loadSizes();
    if ('Err' in measured) return emptyView(`The project cannot be measured: ${measured.Err}`);
    const { boot, parts, first_package, pictures } = measured.Ok;
    const heading = el('tr', {}, el('th'), ...COLUMNS.map((column) => el('th', {}, column)));
    const unnamed = pictures.filter(({ named }) => !named);
    return el(
        'div',
        'page',
        el(
            'div',
            'figures',
            el('div', {}, el('strong', {}, inUnits(first_package)), 'in the first package, without the engine'),
        ),
        el('table', {}, heading, tallyRow('At boot', boot), parts.flatMap(partRows)),
        section('Largest pictures', pictures.slice(0, LARGEST), pictureItem),
        section('Pictures that nothing names, though a script may choose them', unnamed, pictureItem),
    );
}

function partRows({ name, delivery, start, on_demand }: PartSize): HTMLElement[] {
    if (delivery === 'main') return [tallyRow(`${name}, which is part of that`, start)];
    const title = `${name} (${BUNDLES[delivery]})`;
    return [tallyRow(`${title}, to start`, start), tallyRow(`${title}, on demand`, on_demand)];
}

function tallyRow(title: string, tally: ByteTally): HTMLElement {
    return el('tr', {}, el('th', {}, title), ...COLUMNS.map((column) => el('td', {}, inUnits(tally[column]))));
}

function pictureItem({ path, image, bytes, stage }: PictureSize): HTMLElement {
    const game = overview.games.find(({ folder }) => path.startsWith(`${folder}/`));
    const link = game && image !== null ? el('a', { href: sheetLink(game, image) }, `image ${image}`) : null;
    return el(
        'li',
        {},
        el('span', 'text', el('code', {}, path)),
        link,
        el('span', 'count', `${inUnits(bytes)} ${STAGES[stage]}`),
    );
}

/** A KB is 1024 bytes, as it is for WeChat's limits. */
function inUnits(bytes: number): string {
    if (bytes < 1024) return `${bytes} B`;
    return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KB` : `${(bytes / 1024 ** 2).toFixed(2)} MB`;
}
