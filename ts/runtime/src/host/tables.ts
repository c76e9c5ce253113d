// The seven `gameabc_` data tables, made from the scene, so that they agree with edits made in Creator.

import { Game } from '../model/game';
import { sheetSizeOf } from '../model/pictures';
import { Surroundings } from './surroundings';

/** A list whose index is the id, with `{}` in the holes. */
function listed<Item>(items: Item[], idOf: (item: Item) => number, recordOf: (item: Item) => object): object[] {
    const list: object[] = [{}];
    for (const item of items) {
        while (list.length < idOf(item)) list.push({});
        list[idOf(item)] = recordOf(item);
    }
    return list;
}

/** The function that makes each table, by the table's name. */
export function dataTables(game: Game, surroundings: Surroundings, project: object): Record<string, () => object> {
    const { display, layers, pictures, texts } = game;
    const groups = game.groupLists ?? {};
    return {
        gameabc_Project: () => ({
            Property: Object.defineProperty({ ...project, ScreenWidth: display.size.width }, 'ScreenHeight', {
                enumerable: true,
                get: () => display.size.height,
                set: () => undefined,
            }),
            Event: {},
            Option: {},
        }),
        gameabc_Layer: () => ({
            LayerList: listed(
                layers.all.filter(({ id }) => id !== 0),
                ({ id }) => id,
                ({ id, name, actors }) => ({
                    Property: { LayerID: id, LayerName: name },
                    ObjectList: actors.map((actor) => actor.id),
                }),
            ),
        }),
        gameabc_GroupList: () => ({
            GroupList: listed(Object.keys(groups), Number, (id) => ({ GroupID: Number(id), ObjectList: groups[id] })),
        }),
        gameabc_Object: () => ({
            ObjectList: listed(
                game.actors().filter((actor) => !actor.copyOf),
                ({ id }) => Number(id),
                (actor) => surroundings.recordOf(actor) ?? {},
            ),
        }),
        gameabc_Image: () => ({
            ImageFileList: listed(
                pictures.all(),
                ({ id }) => id,
                ({ id, file, grid }) => {
                    const { width, height } = sheetSizeOf(grid);
                    const cells = { w: grid.columns, h: Math.ceil(grid.count / grid.columns), frame_all: grid.count };
                    return {
                        id,
                        w_all: width,
                        h_all: height,
                        ...cells,
                        bmp: file,
                        w1: grid.cellWidth,
                        h1: grid.cellHeight,
                    };
                },
            ),
        }),
        gameabc_GameTxt: () => ({
            GameTxtList: listed(Object.keys(texts.original), Number, (id) => {
                const entry = texts.get(Number(id));
                return { Text: entry?.text, Color: entry?.color };
            }),
        }),
        gameabc_Voice: () => ({
            VoiceFileList: listed(
                surroundings.listedSounds(),
                ({ id }) => id,
                (sound) => sound,
            ),
        }),
    };
}
