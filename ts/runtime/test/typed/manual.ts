// Code in the style of the manual and of old games. It is never run: it has only to type-check.

import { drawrect, expose, gameabc_face, get_self, getObject, ifast_getobj, ifast_tojson } from '../../src/gameabc';
import {
    oldScripts,
    on,
    onObject,
    play_ani,
    play_wav,
    preload,
    set_group,
    set_level,
    set_self,
} from '../../src/gameabc';

gameabc_face.tag = 12;
gameabc_face.hall = { rooms: [] };
gameabc_face.gamestart = function (gameid) {
    set_level([1, 2]);
    set_group(95, 37, false, 0, 0);
    play_ani(1, '40add1', 18, gameid, 100, 0, 500, 0, 0, 0, 1, 0, 0);
};
gameabc_face.mousemove_145 = (_gameid, spid, _downx, _downy, _movex, _movey, _timelong, offmovex) => {
    set_self(spid, 18, offmovex, 1, 0);
};
gameabc_face.mouseup_145 = () => play_wav('00001.wav', 0);
gameabc_face.gamemydraw = (_gameid, spid) => drawrect(spid, 0, 0, 0, get_self(spid, 20) / 2, 5, '#fff');
gameabc_face.tcpmessage = (_tcpid, data) => void set_self(12, 7, ifast_tojson(data));

on('gamestart', () => (getObject(12).text = get_self(13, 7).toUpperCase()));
onObject(145, 'mouseup', ({ object, over }) => object.moveBy(over?.x ?? ifast_getobj(3)?.x ?? 0, 0));
expose('price', () => oldScripts().stake as number);
void preload([21], ['00001.wav']);
