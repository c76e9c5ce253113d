// The old engine's functions and `gameabc_face`, for old code that has become TypeScript.

import { Loose } from './host/surroundings';
import { session } from './session';

export type LegacyHandler = (...values: number[]) => void;

type NumericCallback =
    | 'gamestart' | 'mousedown' | 'mousedown_nomove' | 'mousemove' | 'mouseup' | 'ontimer' | 'onresize'
    | 'gamebegindraw' | 'gameenddraw' | 'gamemydrawbegin' | 'gamemydraw' | 'ani_doend' | 'box_doend';
type OtherCallback = 'onloadurl' | 'httpmessage' | 'tcpconnected' | 'tcpmessage' | 'tcpdisconnected' | 'tcperror';

/** Such as `mouseup_145`. */
type OwnCallback = `${'mousedown' | 'mousemove' | 'mouseup' | 'ontimer'}_${string}`;

/** The callbacks, under their old names and with their old arguments, and whatever else old code keeps there. */
export type Face = Partial<Record<NumericCallback, LegacyHandler>> &
    Partial<Record<OtherCallback, (...values: Loose[]) => void>> &
    Record<OwnCallback, LegacyHandler | undefined> &
    Record<string, Loose>;

export const gameabc_face = session.game.events.face as Face;

/** TypeScript may read a node straight after a call, so the change cannot wait for the object's turn. */
function shownAtOnce<All extends Record<string, (...values: never[]) => unknown>>(functions: All): All {
    const wrapped: Record<string, unknown> = {};
    for (const name of Object.keys(functions)) {
        wrapped[name] = (...values: never[]): unknown => {
            session.registry.catchUp();
            const result = functions[name](...values);
            session.game.flush();
            return result;
        };
    }
    return wrapped as All;
}

export const {
    chartoint, drawlines, drawrect, drawround, game_close_zsmsg, game_open_zsmsg, get_rec, get_self, getlength,
    ifast_abs, ifast_addimgfromimgcopy, ifast_addtospritefromspritecopy, ifast_check_add, ifast_checkimg,
    ifast_checkpoint, ifast_delkey, ifast_div, ifast_dllpritefromspritecopy, ifast_getcs, ifast_getdc, ifast_getkey,
    ifast_getobj, ifast_getonlyid, ifast_http, ifast_inttostr, ifast_isno, ifast_ispc, ifast_jsontostring, ifast_lenth,
    ifast_loadsprite, ifast_measureText, ifast_mod, ifast_mydrawbmp, ifast_mydrawsprite, ifast_mydrawtext, ifast_random,
    ifast_rect, ifast_replaceall, ifast_replacestr, ifast_setkey, ifast_split, ifast_spritealign, ifast_spritealignxy,
    ifast_stringat, ifast_strtoint, ifast_tcp_close, ifast_tcp_open, ifast_tcp_send, ifast_tojson, ifast_unurlstr,
    ifast_urlstr, inttochar, logmessage, open_load, openurl, play_ani, play_ani123, play_box, play_wav, readfile_a,
    readfile_a2, readfile_gameid, readfile_key, readfile_t, set_chargez, set_clip, set_color, set_group, set_level,
    set_level_up, set_rec, set_self, set_windows, showmessage, up_imgdata, up_imgurl, writefile_gameid, writefile_key,
} = shownAtOnce(session.functions);
