// A user of the Kotlin SDK's models, over the JDK's client. `PlayerKt URL TASK` prints what it found, as JSON.

import com.squareup.moshi.fromJson
import com.squareup.moshi.toJson
import java.net.URI
import java.net.http.HttpClient
import java.net.http.HttpRequest
import java.net.http.HttpResponse
import kotlin.reflect.typeOf
import org.openapitools.client.models.*

val http: HttpClient = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()
lateinit var url: String
var token: String? = null

inline fun <reified T> call(path: String, body: Any? = null): T {
    val request = HttpRequest.newBuilder(URI("$url/v1$path"))
    token?.let { request.header("Authorization", "Bearer $it") }
    body?.let { request.header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofString(toJson(it))) }
    val answer = http.send(request.build(), HttpResponse.BodyHandlers.ofString())
    check((answer.statusCode() >= 400) == (T::class == Problem::class)) { answer.body() }
    return fromJson(answer.body(), typeOf<T>()) as T
}

fun create(table: GameRequest): CreatedGame = call("/games", table.copy(seed = "sdk", botDelayMs = 0, visibility = "public"))

fun sitDown(table: GameRequest): String {
    val created = create(table)
    token = created.seatTokens[0].token
    return "/games/${created.game.id}"
}

fun withBots(ruleset: String): GameRequest {
    val bot = SeatRequest(kind = "bot", level = "casual")
    val options = if (ruleset == "card_explosion") Options(countdown = "untimed") else null
    return GameRequest(ruleset = ruleset, seats = listOf(SeatRequest(name = "North"), bot, bot), options = options)
}

fun play(ruleset: String): Map<String, Any?> {
    val path = sitDown(withBots(ruleset))
    var game = call<Game>(path)
    var cursor = 0
    var moves = 0
    val eventTypes = mutableListOf<String>()
    while (game.endReason == null || cursor < game.version) {
        if (game.status == "ready") {
            call<Update>("$path/deals", DealRequest())
        } else if (0 in game.toAct) {
            call<Update>("$path/moves", MoveRequest(move = game.you!!.legalMoves[0]))
            moves++
        }
        val update = call<Update>("$path/updates?after=$cursor&wait=20")
        game = update.game
        cursor = update.cursor
        eventTypes += update.events.map { it.type }
    }
    val table = when (ruleset) {
        "go_boom" -> mapOf("stock_count" to game.table.stockCount)
        "card_explosion" -> mapOf("stack_count" to game.table.stackCount)
        else -> mapOf("pot" to game.table.pot)
    }
    val winners = call<GameRecord>("$path/record").result.winners
    return mapOf("id" to game.id, "moves" to moves, "event_types" to eventTypes, "table" to table, "winners" to winners)
}

fun beRefused(): Map<String, Any?> {
    val seats = listOf(SeatRequest(), SeatRequest())
    val path = sitDown(GameRequest(ruleset = "go_boom", seats = seats, dealer = 1, autoDeal = true))
    val problem = call<Problem>("$path/moves", MoveRequest(move = Move(type = "play", card = "X1")))
    return mapOf("status" to problem.status, "code" to problem.code, "legal_moves" to problem.legalMoves?.size)
}

fun listAll(): Map<String, Any?> {
    create(withBots("boink"))
    return mapOf(
        "rulesets" to call<RulesetList>("/rulesets").rulesets.map { it.ruleset },
        "games" to call<GamePage>("/games?limit=1").games.map { it.ruleset },
    )
}

fun main(arguments: Array<String>) {
    url = arguments[0]
    val found = when (val task = arguments[1]) {
        "refusal" -> beRefused()
        "listings" -> listAll()
        else -> play(task)
    }
    println(toJson(found))
}
