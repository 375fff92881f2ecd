// A user of the Go SDK. `player URL TASK` prints what it found, as JSON.
package main

import (
	"context"
	"encoding/json"
	"net/http"
	"os"

	sdk "github.com/GIT_USER_ID/GIT_REPO_ID"
)

type found = map[string]any

var api *sdk.APIClient

func ok[T any](result T, _ *http.Response, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func sitDown(table sdk.GameRequest) (context.Context, string) {
	table.SetSeed("sdk")
	table.SetBotDelayMs(0)
	table.SetVisibility("public")
	created := ok(api.GamesAPI.CreateGame(context.Background()).GameRequest(table).Execute())
	return context.WithValue(context.Background(), sdk.ContextAccessToken, created.SeatTokens[0].Token), created.Game.Id
}

func withBots(ruleset string) sdk.GameRequest {
	bot := sdk.SeatRequest{Kind: sdk.PtrString("bot"), Level: sdk.PtrString("casual")}
	table := sdk.GameRequest{Ruleset: ruleset, Seats: []sdk.SeatRequest{{Name: sdk.PtrString("North")}, bot, bot}}
	if ruleset == "card_explosion" {
		table.SetOptions(sdk.Options{Countdown: sdk.PtrString("untimed")})
	}
	return table
}

func narrowed(game sdk.Game) found {
	switch game.Ruleset {
	case "go_boom":
		return found{"stock_count": *game.Table.StockCount}
	case "card_explosion":
		return found{"stack_count": *game.Table.StackCount}
	}
	return found{"pot": *game.Table.Pot}
}

func play(ruleset string) found {
	north, id := sitDown(withBots(ruleset))
	game, cursor, moves, eventTypes := *ok(api.GamesAPI.GetGame(north, id).Execute()), int32(0), 0, []string{}
	for game.GetEndReason() == "" || cursor < game.Version {
		if game.Status == "ready" {
			ok(api.PlayAPI.Deal(north, id).Execute())
		} else if len(game.ToAct) > 0 && game.ToAct[0] == 0 {
			ok(api.PlayAPI.MakeMove(north, id).MoveRequest(sdk.MoveRequest{Move: game.GetYou().LegalMoves[0]}).Execute())
			moves++
		}
		update := ok(api.LiveAPI.GetUpdates(north, id).After(cursor).Wait(20).Execute())
		game, cursor = update.Game, update.Cursor
		for _, event := range update.Events {
			eventTypes = append(eventTypes, event.Type)
		}
	}
	winners := ok(api.GamesAPI.GetRecord(north, id).Execute()).Result.Winners
	return found{"id": id, "moves": moves, "event_types": eventTypes, "table": narrowed(game), "winners": winners}
}

func beRefused() found {
	seats := []sdk.SeatRequest{{}, {}}
	north, id := sitDown(sdk.GameRequest{Ruleset: "go_boom", Seats: seats, Dealer: sdk.PtrInt32(1), AutoDeal: sdk.PtrBool(true)})
	request := sdk.MoveRequest{Move: sdk.Move{Type: "play", Card: sdk.PtrString("X1")}}
	_, _, err := api.PlayAPI.MakeMove(north, id).MoveRequest(request).Execute()
	problem := err.(*sdk.GenericOpenAPIError).Model().(sdk.Problem)
	return found{"status": problem.Status, "code": problem.Code, "legal_moves": len(problem.LegalMoves)}
}

func listAll() found {
	sitDown(withBots("boink"))
	var rulesets, games []string
	for _, each := range ok(api.RulesetsAPI.ListRulesets(context.Background()).Execute()).Rulesets {
		rulesets = append(rulesets, each.Ruleset)
	}
	for _, each := range ok(api.GamesAPI.ListGames(context.Background()).Limit(1).Execute()).Games {
		games = append(games, each.Ruleset)
	}
	return found{"rulesets": rulesets, "games": games}
}

func main() {
	configuration := sdk.NewConfiguration()
	configuration.Servers = sdk.ServerConfigurations{{URL: os.Args[1]}}
	api = sdk.NewAPIClient(configuration)
	output := json.NewEncoder(os.Stdout)
	switch task := os.Args[2]; task {
	case "refusal":
		output.Encode(beRefused())
	case "listings":
		output.Encode(listAll())
	default:
		output.Encode(play(task))
	}
}
