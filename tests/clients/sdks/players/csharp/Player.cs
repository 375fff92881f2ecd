// A user of the C# SDK. `Player URL TASK` prints what it found, as JSON.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.Json;
using System.Threading.Tasks;
using Microsoft.Extensions.DependencyInjection;
using Org.OpenAPITools.Api;
using Org.OpenAPITools.Client;
using Org.OpenAPITools.Extensions;
using Org.OpenAPITools.Model;

var (url, task) = (args[0], args[1]);
// The client always sends a token, so a caller who has none gives it a blank one.
var anyone = Connect("");
Console.WriteLine(JsonSerializer.Serialize(await (task switch
{
    "refusal" => BeRefused(),
    "listings" => ListAll(),
    _ => Play(task),
})));

IServiceProvider Connect(string token)
{
    var services = new ServiceCollection().AddLogging();
    services.AddApi(host => host
        .AddTokens(new BearerToken(token, TimeSpan.FromMilliseconds(1)))
        .AddApiHttpClients(client => client.BaseAddress = new Uri(url)));
    return services.BuildServiceProvider();
}

async Task<(IServiceProvider, string)> SitDown(GameRequest table)
{
    (table.Seed, table.BotDelayMs, table.Visibility) = ("sdk", 0, "public");
    var answer = await anyone.GetRequiredService<IGamesApi>().CreateGameAsync(table);
    var created = answer.Created() ?? throw new Exception(answer.RawContent);
    return (Connect(created.SeatTokens[0].Token), created.Game.Id);
}

GameRequest WithBots(string ruleset)
{
    var bot = new SeatRequest(kind: "bot", level: "casual");
    var table = new GameRequest([new SeatRequest(name: "North"), bot, bot], ruleset);
    if (ruleset == "card_explosion") table.Options = new Options(countdown: "untimed");
    return table;
}

T Ok<T>(IOk<T?> answer) => answer.Ok() ?? throw new Exception(((IApiResponse)answer).RawContent);

async Task<object> Play(string ruleset)
{
    var (north, id) = await SitDown(WithBots(ruleset));
    var (games, play) = (north.GetRequiredService<IGamesApi>(), north.GetRequiredService<IPlayApi>());
    var (game, cursor, moves, event_types) = (Ok(await games.GetGameAsync(id)), 0, 0, new List<string>());
    while (game.EndReason is null || cursor < game.VarVersion)
    {
        if (game.Status == "ready")
        {
            Ok(await play.DealAsync(id));
        }
        else if (game.ToAct.Contains(0))
        {
            Ok(await play.MakeMoveAsync(id, new MoveRequest(game.You!.LegalMoves[0])));
            moves++;
        }
        var update = Ok(await north.GetRequiredService<ILiveApi>().GetUpdatesAsync(id, after: cursor, wait: 20m));
        (game, cursor) = (update.Game, update.Cursor);
        event_types.AddRange(update.Events.Select(each => each.Type));
    }
    object table = ruleset switch
    {
        "go_boom" => new { stock_count = game.Table.StockCount },
        "card_explosion" => new { stack_count = game.Table.StackCount },
        _ => new { pot = game.Table.Pot },
    };
    return new { id, moves, event_types, table, winners = Ok(await games.GetRecordAsync(id)).Result.Winners };
}

async Task<object> BeRefused()
{
    var (north, id) = await SitDown(new GameRequest([new(), new()], "go_boom", dealer: 1, autoDeal: true));
    var answer = await north.GetRequiredService<IPlayApi>().MakeMoveAsync(id, new MoveRequest(new Move("play", card: "X1")));
    var problem = answer.UnprocessableContent()!;
    return new { status = problem.Status, code = problem.Code, legal_moves = problem.LegalMoves!.Count };
}

async Task<object> ListAll()
{
    await SitDown(WithBots("boink"));
    var rulesets = Ok(await anyone.GetRequiredService<IRulesetsApi>().ListRulesetsAsync()).Rulesets;
    var games = Ok(await anyone.GetRequiredService<IGamesApi>().ListGamesAsync(limit: 1)).Games;
    return new { rulesets = rulesets.Select(each => each.VarRuleset), games = games.Select(each => each.Ruleset) };
}
