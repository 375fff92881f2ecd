// A user of the Dart SDK's models, over dart:io. `player URL TASK` prints what it found, as JSON.

import 'dart:convert';
import 'dart:io';

import 'models.dart';

late final String url;
final http = HttpClient();
String? token;

Future<dynamic> call(String path, [Object? body]) async {
  final request = await http.openUrl(body == null ? 'GET' : 'POST', Uri.parse('$url/v1$path'));
  if (token != null) request.headers.set('Authorization', 'Bearer $token');
  if (body != null) {
    final bytes = utf8.encode(jsonEncode(body));
    request
      ..headers.contentType = ContentType.json
      ..contentLength = bytes.length
      ..add(bytes);
  }
  return jsonDecode(await utf8.decodeStream(await request.close()));
}

Future<CreatedGame> create(GameRequest table) async {
  table
    ..seed = 'sdk'
    ..botDelayMs = 0
    ..visibility = 'public';
  return CreatedGame.fromJson(await call('/games', table))!;
}

Future<String> sitDown(GameRequest table) async {
  final created = await create(table);
  token = created.seatTokens[0].token;
  return '/games/${created.game.id}';
}

GameRequest withBots(String ruleset) {
  final bot = SeatRequest(kind: 'bot', level: 'casual');
  final options = ruleset == 'card_explosion' ? Options(countdown: 'untimed') : null;
  return GameRequest(ruleset: ruleset, seats: [SeatRequest(name: 'North'), bot, bot], options: options);
}

Future<Object> play(String ruleset) async {
  final path = await sitDown(withBots(ruleset));
  var (game, cursor, moves, eventTypes) = (Game.fromJson(await call(path))!, 0, 0, <String>[]);
  while (game.endReason == null || cursor < game.version) {
    if (game.status == 'ready') {
      Update.fromJson(await call('$path/deals', DealRequest()));
    } else if (game.toAct.contains(0)) {
      Update.fromJson(await call('$path/moves', MoveRequest(move: game.you!.legalMoves[0])));
      moves++;
    }
    final update = Update.fromJson(await call('$path/updates?after=$cursor&wait=20'))!;
    (game, cursor) = (update.game, update.cursor);
    eventTypes.addAll(update.events.map((event) => event.type));
  }
  final table = switch (ruleset) {
    'go_boom' => {'stock_count': game.table.stockCount},
    'card_explosion' => {'stack_count': game.table.stackCount},
    _ => {'pot': game.table.pot},
  };
  final winners = GameRecord.fromJson(await call('$path/record'))!.result.winners;
  return {'id': game.id, 'moves': moves, 'event_types': eventTypes, 'table': table, 'winners': winners};
}

Future<Object> beRefused() async {
  final seats = [SeatRequest(), SeatRequest()];
  final path = await sitDown(GameRequest(ruleset: 'go_boom', seats: seats, dealer: 1, autoDeal: true));
  final problem = Problem.fromJson(await call('$path/moves', MoveRequest(move: Move(type: 'play', card: 'X1'))))!;
  return {'status': problem.status, 'code': problem.code, 'legal_moves': problem.legalMoves.length};
}

Future<Object> listAll() async {
  await create(withBots('boink'));
  return {
    'rulesets': [for (final each in RulesetList.fromJson(await call('/rulesets'))!.rulesets) each.ruleset],
    'games': [for (final each in GamePage.fromJson(await call('/games?limit=1'))!.games) each.ruleset],
  };
}

void main(List<String> arguments) async {
  url = arguments[0];
  final found = switch (arguments[1]) {
    'refusal' => beRefused(),
    'listings' => listAll(),
    final ruleset => play(ruleset),
  };
  print(jsonEncode(await found));
  http.close();
}
