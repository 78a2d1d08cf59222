"""The one table of the bot's own handlers. Every other Action goes to the game's chapters."""

from collections.abc import Mapping

from bot.cards.compose import Recall
from bot.features import help, pictures, printing, scenes, setup, speech
from bot.features.alone import chair, playing
from bot.features.dice import macros, odds, rolling
from bot.features.erasure import erase
from bot.features.homebrew import commands as homebrew
from bot.features.log import chronicle, coming_back, details, last_time, pages, recap
from bot.features.prep import commands as prep
from bot.features.prep import fights, results
from bot.features.transfer import campaign_import, campaigns, characters
from bot.features.undo import commands as undo
from bot.pipeline.context import Handler
from rules.core import free_roll
from rules.core.absence.away import ComeBack
from rules.core.characters.roster import PrintSheet
from rules.core.gm.scenes import OpenScene
from rules.core.model import Action, actions
from rules.core.model.actions import CloseScene
from rules.core.solo.actions import ChooseGame, PlayAgain, ReadStory
from rules.core.story.actions import EditEntry, WriteEntry
from rules.core.story.fights import PrepareFight
from rules.core.story.people import MakePerson
from rules.core.story.speech import Say, SetPortrait
from rules.core.story.tables.commands import KeepResult, TellResult

HANDLERS: Mapping[type[Action], Handler] = {
    help.Help: help.show_help,
    help.HelpWithData: help.help_with_data,
    help.NameCampaign: help.name_campaign,
    playing.BeginOrGoOn: playing.begin_or_go_on,
    playing.BeginAnother: playing.begin,
    playing.SwitchCampaign: playing.switch_campaign,
    ChooseGame: playing.choose_game,
    PlayAgain: playing.play_again,
    ReadStory: playing.read_story,
    playing.ShowOwn: playing.show_own,
    chair.ShowChair: chair.show_chair,
    chair.HandOver: chair.hand_over,
    chair.TakeChair: chair.take_chair,
    setup.SetUpCampaign: setup.set_up_campaign,
    setup.BindChannel: setup.bind_channel,
    OpenScene: scenes.open_scene,
    CloseScene: scenes.close_scene,
    PrintSheet: printing.print_sheet,
    setup.NameGM: setup.name_gm,
    free_roll.RollDice: rolling.roll_typed,
    free_roll.RollAgain: rolling.roll_again,
    free_roll.RevealCard: rolling.reveal_card,
    odds.ShowOdds: odds.show_odds,
    macros.SaveMacro: macros.save_macro,
    macros.ListMacros: macros.list_macros,
    macros.DeleteMacro: macros.delete_macro,
    macros.DeleteMacros: macros.delete_macros,
    actions.Undo: undo.undo,
    undo.UndoAsGM: undo.undo,
    actions.Redo: undo.redo,
    undo.RedoAsGM: undo.redo,
    actions.Amend: undo.amend,
    Recall: details.recall,
    actions.Reveal: details.reveal,
    actions.ShowLog: pages.show_log,
    pages.OpenEntry: pages.open_entry,
    ComeBack: coming_back.come_back,
    actions.Recap: recap.recap,
    WriteEntry: pictures.with_picture,
    EditEntry: pictures.with_picture,
    MakePerson: pictures.with_picture,
    SetPortrait: pictures.with_picture,
    Say: speech.say,
    actions.LeftOff: last_time.left_off,
    chronicle.Chronicle: chronicle.chronicle,
    homebrew.ShowHomebrew: homebrew.show_homebrew,
    homebrew.Brew: homebrew.upload_homebrew,
    homebrew.BrewAnyway: homebrew.brew_anyway,
    homebrew.RemoveHomebrew: homebrew.remove_homebrew,
    PrepareFight: fights.prepare_fight,
    TellResult: results.tell_result,
    KeepResult: results.keep_result,
    prep.PreviewImport: prep.preview,
    prep.ImportPrep: prep.import_prep,
    campaigns.ExportCampaign: campaigns.export_campaign,
    campaigns.ExportVolume: campaigns.export_volume,
    campaign_import.ImportCampaign: campaign_import.import_campaign,
    campaign_import.ReplaceCampaign: campaign_import.replace_campaign,
    campaigns.DeleteCampaign: campaigns.delete_campaign,
    campaigns.EraseCampaign: campaigns.erase_campaign,
    characters.ExportCharacter: characters.export_character,
    characters.ImportCharacter: characters.import_character,
    erase.DeleteCharacter: erase.delete_character,
    erase.EraseCharacter: erase.erase_character,
    erase.DeleteMine: erase.delete_mine,
    erase.EraseMine: erase.erase_mine,
}
